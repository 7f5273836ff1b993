"""The manual's examples, run as they are printed."""

import re
from pathlib import Path

import pytest

from benchtrail import plugins
from benchtrail.models.config import named_models

ROOT = Path(__file__).parents[1]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_api_example(capsys):
    exec(examples("docs/extending.md", "python")[0], {})
    assert "do not separate" in capsys.readouterr().out


def test_the_plugin_example_is_found_through_its_entry_point(cli, sums, write, monkeypatch, request):
    write("site/brevity.py", examples("docs/extending.md", "python")[1])
    write("site/brevity-1.dist-info/METADATA", "Name: brevity\nVersion: 1\n")
    write("site/brevity-1.dist-info/entry_points.txt", "[benchtrail.judges]\nbrevity = brevity:Brevity\n")
    monkeypatch.syspath_prepend("site")
    plugins._installed.cache_clear()
    request.addfinalizer(plugins._installed.cache_clear)
    assert cli("run --judge brevity -m baseline/echo --json", sums()).run["axes"]["brief"]["score"] == 100


def test_the_suite_file_example(cli, write):
    write("cases.csv", "question,target,currency\n1 + 1?,2,yen\n")
    messages = cli("prompts", write("suite.yaml", examples("docs/suites.md", "yaml")[0])).json["messages"]
    assert [m["content"] for m in messages[1:]] == ["2 + 2? Answer in euros.", "4", "1 + 1? Answer in yen."]


def test_the_models_example(write):
    write("benchtrail.yaml", examples("docs/models.md", "yaml")[0])
    assert named_models()["qwen-on-vllm"].price.output == 0.2


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
