import pytest
from playwright.sync_api import expect


def is_in_view(page, selector):
    box = page.locator(selector).last.bounding_box()
    return box["y"] + box["height"] <= page.viewport_size["height"]


@pytest.mark.parametrize("has_scripts", [True, False])
def test_the_lesson_fits_a_small_phone_from_the_front_page_to_its_end(
    new_page, check_page, has_scripts
):
    page = new_page("narrow", java_script_enabled=has_scripts)
    page.goto("/")
    page.get_by_role("link", name="Learn it in five moves").click()
    page.get_by_role("link", name="9-7").click()
    expect(page.get_by_role("alert")).to_contain_text("You must follow suit")
    if has_scripts:
        check_page(page)
    for domino in ("6-5", "3-0", "9-7", "7-2", "7-7"):
        assert is_in_view(page, "a.tile")
        page.get_by_role("link", name=domino).click()
        assert is_in_view(page, ".commit")
        page.get_by_role("link", name="Next trick").click()
    assert is_in_view(page, ".commit")
    page.get_by_role("link", name="Play with friends").click()
    assert "/accounts/signup/" in page.url
