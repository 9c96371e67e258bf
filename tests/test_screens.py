"""Every command's report, and its replays, on a phone and in the dark."""

import json
import shutil
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import tuner

RUNS = sorted(path.parent for path in Path(__file__).parent.glob("stored/*/results.json"))
PHONE, LAPTOP = {"width": 390, "height": 664}, {"width": 1280, "height": 640}

# A picture's own text cannot be measured from outside, so each is put in the page at its size.
UNREADABLE = """async () => {
  const found = [];
  for (const image of [...document.images]) {
    await image.decode();
    const copy = document.createElement("div");
    copy.innerHTML = await (await fetch(image.currentSrc)).text();
    const chart = copy.querySelector("svg");
    chart.style = `width: ${image.width}px; height: ${image.height}px`;
    image.parentElement.replaceWith(chart);
    const frame = chart.getBoundingClientRect();
    if (frame.right > innerWidth) found.push(`too wide: ${image.alt}`);
    for (const text of chart.querySelectorAll("text")) {
      const box = text.getBoundingClientRect();
      const over = [frame.left - box.left, box.right - frame.right];
      over.push(frame.top - box.top, box.bottom - frame.bottom);
      if (Math.max(...over) > 2) found.push(`cut off: ${text.textContent}`);
    }
  }
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).reduce((a, b) => a + +b, 0) / 765;
  const ground = (each) => {
    const colour = getComputedStyle(each).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? ground(each.parentElement) : colour;
  };
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  for (const each of document.querySelectorAll("main *")) {
    const own = [...each.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const text = own.map((node) => node.data).join("").trim();
    if (!text || !each.getBoundingClientRect().width) continue;
    const style = getComputedStyle(each), drawn = each.getScreenCTM?.();
    const size = parseFloat(style.fontSize) * (drawn ? Math.hypot(drawn.a, drawn.b) : 1);
    if (size < 9.99) found.push(`${size.toFixed(1)} px: ${text}`);
    const contrast = Math.abs(light(style.color) - light(ground(each)));
    if (!drawn && contrast < 0.25) found.push(`faint: ${text}`);
  }
  if (light(ground(document.body)) > 0.2) found.push("the page is not dark");
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  return [...new Set(found)];
}"""

EACH_FRAME = """(viewer) => {
  const find = (selector) => viewer.querySelector(selector), frames = [];
  const top = (selector) => find(selector).getBoundingClientRect().top + scrollY;
  for (let n = 0; n <= +find("input").max; n++, find(".next").click()) {
    const events = find(".events");
    frames.push({
      buttons: top(".controls"),
      span: find(".board").getBoundingClientRect().bottom + scrollY - top(".controls"),
      hidden: events.scrollHeight - events.clientHeight,
    });
  }
  return frames;
}"""


def assert_replays_can_be_followed(page):
    for viewer in page.locator(".viewer").all():
        frames = viewer.evaluate(EACH_FRAME)
        assert len({frame["buttons"] for frame in frames}) == 1
        assert max(frame["span"] for frame in frames) <= page.viewport_size["height"]
        assert max(frame["hidden"] for frame in frames) == 0


@pytest.mark.slow
@pytest.mark.parametrize("stored", RUNS, ids=lambda path: path.name)
def test_a_stored_run_opens_and_reads_on_a_phone_in_the_dark(cli, stored, request):
    folder = Path(shutil.copytree(stored, "old"))
    assert cli("report", folder).exit_code == 0
    name = json.loads((folder / "results.json").read_bytes())["name"]
    assert name in (folder / "report.html").read_text(encoding="utf-8")
    page = request.getfixturevalue("visit")(folder)
    assert_replays_can_be_followed(page)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.reload()
    assert_replays_can_be_followed(page)
    assert page.evaluate(UNREADABLE) == []


@pytest.mark.slow
def test_a_charts_alternative_text_has_its_figures(visit):
    result = tuner.sweep("stomper", vary={"rules.robot.hp": [8, 12]}, games=200)
    said = visit(result.save()).locator("img").first.get_attribute("alt")
    first, last = (f"{100 * share:.3g}%" for share in result.table.last_row)
    assert f"A line goes from {first} at 8 to {last} at 12." in said


@pytest.mark.slow
def test_a_replay_has_a_key_and_a_speed_and_takes_keys_without_a_click(visit):
    page = visit(tuner.replay("robotron", set={"players": [{"name": "Ann"}, {}]}).save())
    page.set_viewport_size(LAPTOP)
    assert_replays_can_be_followed(page)
    assert "Ann" in page.inner_text(".board-key")
    page.clock.install()
    page.locator(".controls").evaluate("controls => controls.scrollIntoView()")
    reached = []
    for speed in ("1", "4"):
        page.select_option(".speed", speed)
        page.keyboard.press("Home")
        page.keyboard.press(" ")
        page.clock.run_for(8000)
        reached.append(int(page.input_value(".viewer input")))
    assert 0 < 2 * reached[0] < reached[1]


def test_a_reboot_is_not_drawn_as_a_path():
    result = tuner.replay(
        {
            "game": "roborally-2016",
            "players": [
                {"start": {"at": [1, 1], "facing": "east"}, "script": [["move1"] * 5]},
                {"start": {"at": [1, 3], "facing": "east"}, "script": [["left"] * 5]},
            ],
            "rules": {
                "max_turns": 1,
                "board": {
                    "map": ". . O . . . . .\n. . . . . . . .\n. . . . . . . .",
                    "flags": [[5, 3]],
                    "antenna": {"at": [8, 3], "facing": "west"},
                    "reboots": [{"at": [8, 2], "facing": "west"}],
                },
            },
        }
    )
    assert [8, 2] in (frame["pieces"]["Seat 1"]["at"] for frame in result.data["frames"])
    lines = [line.get_xydata() for line in result.figures()["paths"].axes[0].lines]
    steps = [abs(b - a).sum() for line in lines for a, b in pairwise(line)]
    assert 0 < np.nanmax(steps) < 3
