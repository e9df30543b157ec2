import json

from tests.intake.samples import FILES
from tests.sandbox import Sandbox


def test_inspect_prints_what_was_read_and_starts_nothing(tmp_path):
    box = Sandbox(tmp_path, {})
    for name, data in FILES.values():
        (tmp_path / name).write_bytes(data)

    def read(name, kind):
        return json.loads(box.run("inspect", name, "--as", kind, "--json").stdout)

    assert read("guide.md", "guide")["questions"][0]["probes"] == ["Isn't it slow?", "Who pays?"]
    people = read("list.csv", "people")
    assert (people["columns"][4], people["rows"][0]["Age"], len(people["rows"])) == (
        "Plan",
        "21",
        20,
    )
    talk = read("talk.txt", "transcript")
    assert talk["speakers"] == ["Interviewer", "Zelda"]
    assert talk["turns"][0] == {"speaker": "Interviewer", "text": "What is your name?"}
    assert "Left out:\n  (Welcome" in box.run("inspect", "guide.md", "--as", "guide").stdout
    refused = box.run("inspect", "mock.png", "--as", "guide", "--json")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert not (tmp_path / "home").exists()

    (tmp_path / "deep").mkdir()
    study = "title: T\ngoal: G\nquestions: [Why?]\ntranscripts: {file: ../talk.txt, participant: 2}"
    (tmp_path / "deep/s.yaml").write_text(study)
    assert "(phone number removed)" in read("deep/s.yaml", "study")["sent"][0]["text"]
