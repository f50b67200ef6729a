"""No table is cut, on a phone or on paper, and a long one says that it has more."""

import pytest
from browser import opened

OPEN_ALL = "document.querySelectorAll('.foot details, .rules, .all-rows').forEach((each) => (each.open = true))"
SPILLING = """() => [...document.querySelectorAll('.scrolls')].flatMap((holder) => {
  if (!holder.checkVisibility()) return [];
  const room = holder.getBoundingClientRect();
  const spills = (cell) => {
    const { right, bottom } = cell.getBoundingClientRect();
    return right > room.right + 1 || bottom > room.bottom + 1 || cell.scrollWidth > cell.clientWidth + 1;
  };
  return [...holder.querySelectorAll('tbody :is(th, td)')].filter(spills).map((cell) => cell.textContent);
})"""
A4 = 688
"""Pixels between the margins."""


@pytest.mark.parametrize(("media", "width"), [("screen", 360), ("screen", 1280), ("print", A4)])
def test_every_cell_is_within_its_panel(browser, results, kind, media, width):
    with opened(browser, results(kind) / "report.html", width) as page:
        try:
            page.emulate_media(media=media)
            page.evaluate(OPEN_ALL)
            assert page.locator("tbody td:visible").count() > 0
            assert page.evaluate(SPILLING) == []
        finally:
            page.emulate_media(media="null")


def test_on_a_phone_a_wide_table_names_the_column_of_each_figure(browser, results):
    with opened(browser, results("ford") / "report.html", 360) as page:
        row = page.get_by_role("region", name="The record and the simulation").locator("tbody tr").first
        assert row.locator("th").text_content() == "mill garrison: wounded (WIA or INC)"
        labels = row.locator("td").evaluate_all("cells => cells.map((c) => getComputedStyle(c, '::before').content)")
    names = "Recorded", "Middling fight", "19 fights in 20", "Had fewer", "Had the same", "Had more"
    assert labels == [f'"{name}"' for name in names]


def test_a_long_table_offers_the_rest_of_its_rows_and_prints_them_all(browser, results):
    with opened(browser, results("long") / "report.html", apart=True) as page:
        rows = page.get_by_role("region", name="Ranked by").locator("tbody tr:visible")
        assert rows.count() == 20
        page.emulate_media(media="print")
        assert rows.count() == 32
        page.emulate_media(media="screen")
        page.get_by_text("Show all 32 rows").click()
        assert rows.count() == 32
