// The boxes in which a file is chosen, previewed and confirmed.
let typingTimer;

function preview(upload) {
  upload?.querySelector("[hx-post]").dispatchEvent(new Event("change"));
}

function finishUpload(upload) {
  if (!upload) return;
  clearTimeout(typingTimer);
  for (const field of upload.querySelectorAll("[type=file], textarea")) field.value = "";
  upload.querySelector("[id^=preview]").replaceChildren();
  upload.open = false;
}

// Another file starts with no choices made. Unfold must not hear of it: it would write the file's
// name into the nearest text field. Text is previewed as it is typed, since a preview on leaving
// its field would replace the button that is being pressed.
document.addEventListener("change", (event) => {
  const { type } = event.target;
  const upload = event.target.closest(".upload");
  if (type === "file" || (upload && type?.startsWith("text"))) event.stopPropagation();
  if (type !== "file") return;
  upload?.querySelector("[id^=preview]").replaceChildren();
  preview(upload);
}, true);

document.addEventListener("input", ({ target }) => {
  if (!target.type.startsWith("text") || !target.closest(".upload")) return;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => preview(target.closest(".upload")), 500);
});

// An upload sends only its own fields.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const upload = detail.elt.closest(".upload");
  if (!upload) return;
  clearTimeout(typingTimer);
  for (const { name } of upload.closest("form").elements) {
    if (name && name !== "csrfmiddlewaretoken") detail.formData.delete(name);
  }
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const confirmed = detail.target.querySelector(".upload span[data-add]");
  confirmed?.click();
  finishUpload(confirmed?.closest(".upload"));
});

document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  finishUpload(detail.target.previousElementSibling?.closest(".upload"));
});

document.addEventListener("click", ({ target }) => {
  if ("remove" in target.dataset) target.closest(".imported").remove();
});

document.addEventListener("submit", (event) => {
  const waiting = event.target.querySelector(".upload [id^=preview] > *")?.closest(".upload");
  if (!waiting || confirm("A file is chosen but not confirmed. Go on without it?")) return;
  event.preventDefault();
  waiting.open = true;
  waiting.scrollIntoView({ block: "end" });
});
