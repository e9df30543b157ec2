"""A scripted model behind real HTTP, speaking all three APIs. For tests and benchmarks only."""

import json
import math
import random
import re
import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

WORDS = """morning evening phone queue sister parking invoice weekend shift clinic neighbour bus
deposit reminder letter winter lunch office ticket garden receipt station holiday kitchen""".split()  # noqa: SIM905

FOR_EACH = {
    "Evidence": {"sentence": 1, "stance": "supports", "prompted": False},
    "Alike": "different",
    "Check": "agrees",
    "Raises": "unrelated",
    "Bearing": "no",
    "Questions": "How did you book last time?",
}

FIXED = {
    "Stand": {"stand": "own"},
    "Intention": {"plan": "I will think about it."},
    "Decision": {"reason": "I am free.", "goes": True},
    "Conduct": {"move": "fits"},
    "Legality": {"reason": "", "ruling": "allowed"},
}


@dataclass
class Fault:
    """A reply gone wrong. Whatever text it has holds the word POISON."""

    status: int = 200
    text: str = "POISON"
    ending: str = "complete"
    headers: dict = field(default_factory=dict)
    delay: float = 0
    logprob: float = 0

    @property
    def sound(self):
        return bool(self.text) and "POISON" not in self.text


def sure(probability, **reply):
    return Fault(text=json.dumps(reply), logprob=math.log(probability))


@dataclass
class Request:
    api: str
    body: dict
    headers: dict
    at: float = field(default_factory=time.monotonic)

    @property
    def schema(self):
        body = self.body
        if holder := body.get("output_config") or body.get("text"):
            return holder["format"]["schema"]
        return body.get("response_format", {}).get("json_schema", {}).get("schema", {})

    @property
    def kind(self):
        return self.schema.get("title", "Prose")

    @property
    def messages(self):
        system = [{"content": self.body["system"]}] if "system" in self.body else []
        contents = [
            m["content"] for m in system + self.body.get("messages", self.body.get("input"))
        ]
        return [c if isinstance(c, str) else c[-1]["text"] for c in contents]

    @property
    def text(self):
        return "\n".join(self.messages)

    @property
    def speaker(self):
        """The person whom the prompt is for."""
        return next(iter(re.findall(r"(?m)^You are ([A-Z]\w*)", self.text)), None)

    def choices(self, field):
        return self.schema["properties"][field].get("enum", [])

    def for_each(self, judge):
        """A reply to a prompt that lists items, from a function of an item's text."""
        items = re.split(r"(?m)^item_\d+:?\s", self.messages[-1])[1:]
        return {f"item_{n}": judge(item.strip()) for n, item in enumerate(items, 1)}

    def for_each_question(self, choose):
        """A reply to a page of a survey, from a function of a question and its options as shown."""
        replies = {}
        for n, text in enumerate(re.split(r"(?m)^question_\d+: ", self.messages[-1])[1:], 1):
            letters = {
                option: letter for letter, option in re.findall(r"(?m)^([A-T])\. (.*)", text)
            }
            said = choose(text.partition("\n")[0], list(letters))
            picks = [letters[option] for option in said.pop("picks", [])]
            replies[f"question_{n}"] = {
                "reason": "It suits me.",
                "choice": picks and picks[0],
                "choices": picks,
                "ranking": picks,
                "chances": {letter: 100 * (letter in picks[:1]) for letter in letters.values()},
            } | said
        return replies


def first_option(ask, options):
    prices = {"too_cheap": 1, "bargain": 2, "expensive": 3, "too_expensive": 4}
    return {"picks": options if "Rank" in ask else options[:1], "number": 1, **prices}


def prose(rng, sentences):
    return " ".join(f"My {' '.join(rng.choices(WORDS, k=9))}." for _ in range(sentences))


def plain_reply(request, rng):
    """What an agreeable model says when nothing is scripted: nothing is flagged."""
    match request.kind:
        case "Answer":
            return {"answer": prose(rng, 6), "importance": 5}
        case "Prose":
            return Fault(text=prose(rng, 6))
        case "Life":
            return {part: prose(rng, 1) for part in ("work", "habit", "event")}
        case "Milieu":
            ages = {"youngest": 18, "oldest": 70, "country": "United States", "genders": "both"}
            ages |= {"city": "Dayton"}
            lists = {"occupations": ["baker", "welder"], "places": ["Akron", "Lima"]}
            return ages | lists | {"situations": ["keen", "lapsed"]}
        case "Probe":
            return {"reason": "Vague.", "question": f"When was that {rng.choice(WORDS)}?"}
        case "LeadIn":
            return {"statement": 1, "lead_in": "You mentioned that before."}
        case "Reading" | "Tone":
            return {"tone": "genuine", "contradiction": None}
        case "Relation":
            return {"relation": "agree"}
        case "Reflection":
            return {"insights": [{"insight": prose(rng, 1), "memories": [1]}]}
        case "Notes":
            return {"notes": [prose(rng, 1) for _ in range(3)]}
        case "Themes":
            return {"claims": ["Booking is hard.", "Evenings matter."]}
        case "Guide":
            return {"questions": ["How do you book?", "Don't you hate waiting?"]}
        case "Claim":
            return {"claim": "Booking is hard."}
        case "Filing":
            return {"point": "A"}
        case "Summary":
            return {"points": [{"findings": [1], "sentence": "They leave when it is hard."}]}
        case "Reply":
            return {"answer": "They ring up."}
        case "Choices":
            return request.for_each_question(first_option)
        case "Decoy":
            return {"decoy": "A list of waiting rooms by carpet colour."}
        case "Opposite":
            return {"opposite": f"Not: {request.messages[-1]}"}
        case "Plan":
            return {"plans": [prose(rng, 1) for _ in range(3)]}
        case "Days":
            day = {"steps": ["Ring", "Wait"], "importance": 4}
            return {key: day | {"happened": prose(rng, 1)} for key in request.schema["properties"]}
        case "Steer":
            return {"reason": "Quiet.", "person": 1, "question": f"Which {rng.choice(WORDS)}?"}
        case "View":
            return {"reason": prose(rng, 1), "view": request.choices("view")[2], "swayed_by": None}
        case "Chat" | "Say":
            heard = re.findall(r"(?m)^- .*(?:know this|told me): (.*NEWS.*)", request.text)
            return {"says": "Big NEWS!" if heard else prose(rng, 2), "keep_in_touch": True}
        case "Mention":
            said = request.messages[-1].split("Said:")[1].split("Does that mention")[0]
            return {"mentions": "yes" if "NEWS" in said else "no"}
        case "Act":
            action = (request.choices("action") or ["Send an envoy."])[0]
            return {"reason": prose(rng, 1), "action": action, "amount": 1}
        case "Ruling":
            changes = {
                key: request.choices(key)[-1] for key in list(request.schema["properties"])[1:]
            }
            return {"outcome": prose(rng, 1), **changes}
        case kind if kind in FIXED:
            return FIXED[kind]
        case "Translation":
            return json.loads(request.messages[-1])
        case kind if kind in FOR_EACH:
            return dict.fromkeys(request.schema["properties"], FOR_EACH[kind])
    raise LookupError(f"No plain reply for {request.kind}")


def envelope(request, reply, billed):
    text, ending = reply.text, reply.ending
    read, wrote = len(request.text) // 4, len(text) // 4 * billed
    if request.api == "messages":
        reason = {"complete": "end_turn", "cut": "max_tokens", "refused": "refusal"}[ending]
        usage = {"input_tokens": read, "output_tokens": wrote}
        return {"content": [{"type": "text", "text": text}], "stop_reason": reason, "usage": usage}
    if request.api == "completions":
        message = {"role": "assistant", "refusal" if ending == "refused" else "content": text}
        choice = {"message": message, "finish_reason": "length" if ending == "cut" else "stop"}
        if request.body.get("logprobs"):
            choice["logprobs"] = {"content": [{"token": text, "logprob": reply.logprob}]}
        usage = {"prompt_tokens": read, "completion_tokens": wrote}
        return {"model": request.body["model"], "choices": [choice], "usage": usage}
    part = {"type": "output_text", "text": text}
    if ending == "refused":
        part = {"type": "refusal", "refusal": text}
    return {
        "status": "incomplete" if ending == "cut" else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if ending == "cut" else None,
        "output": [{"type": "message", "content": [part]}],
        "usage": {"input_tokens": read, "output_tokens": wrote, "input_tokens_details": {}},
    }


class StandIn(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 1024

    def __init__(self, latency=0.0):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.latency = latency
        self.reset()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def environment(self):
        return {
            "OPENAI_API_KEY": "sk-openai-secret",
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "ANTHROPIC_API_KEY": "sk-anthropic-secret",
            "ANTHROPIC_BASE_URL": self.url,
            "GREENROOM_COMPATIBLE_URL": f"{self.url}/v1",
            "GREENROOM_MODEL": "openai",
        }

    def reset(self):
        self.requests, self.queues, self.rules = [], defaultdict(deque), {}
        self.rng = random.Random(0)
        self.billed = 1  # Output tokens for each that can be seen.
        self.served = []  # Each request that was answered, with its reply.

    def script(self, kind, *replies):
        """The next replies to requests for this kind of reply."""
        self.queues[kind].extend(replies)

    def rule(self, kind, reply_to):
        """A function of the request. Where it gives None, the reply is the plain one."""
        self.rules[kind] = reply_to

    def asked(self, kind):
        return [request for request in self.requests if request.kind == kind]

    def bills(self):
        """The model, and the tokens in and out, of each reply."""
        return [
            (request.body["model"], len(request.text) // 4, len(reply.text) // 4 * self.billed)
            for request, reply in self.served
            if reply.status == 200
        ]

    def reply(self, request):
        self.requests.append(request)
        if queue := self.queues[request.kind]:
            return queue.popleft()
        rule = self.rules.get(request.kind) or self.rules.get("*")
        return (rule and rule(request)) or plain_reply(request, self.rng)

    def handle_error(self, request, client_address):
        """A killed client is part of some tests."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path.rsplit("/", 1)[1], body, dict(self.headers))
        reply = self.server.reply(request)
        if not isinstance(reply, Fault):
            reply = Fault(text=json.dumps(reply))
        time.sleep(self.server.latency + reply.delay)
        self.server.served.append((request, reply))
        content = {"error": {"message": reply.text}}
        if reply.status == 200:
            content = envelope(request, reply, self.server.billed)
        data = json.dumps(content).encode()
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(data)}
        for name, value in (headers | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
