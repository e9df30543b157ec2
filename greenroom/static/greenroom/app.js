// A live page is fetched every second. It is swapped only when its text has changed and nobody
// is typing or selecting in it, and what the reader has opened stays open.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const live = detail.target;
  if (live.id !== "live" || !detail.shouldSwap) return;
  const page = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  const fresh = page.getElementById("live");
  const finished = !fresh.hasAttribute("hx-get");
  const typing = live.querySelector("input:focus, textarea:focus")?.value;
  const busy = typing || !getSelection().isCollapsed || live.querySelector("a:active, button:active");
  detail.shouldSwap = !busy && (finished || fresh.textContent !== live.textContent);
  for (const { id } of live.querySelectorAll("details[id][open]")) {
    page.getElementById(id)?.setAttribute("open", "");
  }
  detail.serverResponse = fresh.outerHTML;
});

// In a chat, the newest answer stays in view.
document.addEventListener("htmx:afterSwap", () => {
  document.querySelector("#chat:focus-within")?.scrollIntoView({ block: "nearest" });
});

// Offered questions go into the guide: in place of a line, or at its end.
document.addEventListener("click", ({ target }) => {
  const { replace, with: offer, add } = target.dataset;
  if (!offer && !add) return;
  const guide = document.getElementById("id_questions");
  const lines = guide.value.split("\n").filter((line) => line.trim());
  guide.value = (add ? [...lines, add] : lines.map((l) => (l === replace ? offer : l))).join("\n");
  target.closest(".advice")?.remove();
  guide.focus();
  guide.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("keydown", (event) => {
  if (event.target.id !== "id_ask" || event.key !== "Enter") return;
  if (event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (event.target.value.trim()) event.target.form.requestSubmit();
});

// Unfold hides the page until Alpine starts, so the browser's own jump to an anchor finds nothing.
window.addEventListener("load", () => {
  const anchor = document.getElementById(location.hash.slice(1));
  const field = document.querySelector("[aria-invalid]") ?? anchor?.querySelector("textarea");
  (field ?? anchor)?.scrollIntoView({ block: "center" });
  field?.focus();
});

// A field that is being mended is no longer at fault.
document.addEventListener("input", ({ target }) => {
  target.removeAttribute("aria-invalid");
  document.getElementById(`${target.id}_error`)?.remove();
});

// So that Back and Reload fetch a page that a POST showed, rather than ask to send it again.
history.replaceState(history.state, "", location.href);
