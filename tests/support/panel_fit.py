"""Whether a game's panel can be read where room is short."""

SCREENS = (((360, 640), 100), ((640, 360), 100), ((360, 640), 150), ((740, 360), 150))
"""Width and height, and the size of text in per cent."""
LONG_NAMES = [f"{name} Fotheringay" for name in ["Christopher", "Christabel", "Maximilian", "Wilhelmina"]]

_FAULTS = """() => {
  const panel = document.querySelector('.game-panel'), faults = [];
  const texts = document.createTreeWalker(panel, NodeFilter.SHOW_TEXT), range = new Range();
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest('.unseen') || !parent.checkVisibility()) continue;
    if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.push(`${text.data} is small`);
    const room = parent.closest('.face, .dh-head, .wb-player, .game-panel').getBoundingClientRect();
    range.selectNode(text);
    for (const box of range.getClientRects()) {
      if (box.left < room.left - 1 || box.right > room.right + 1) faults.push(`${text.data} sticks out`);
    }
  }
  const faces = [...panel.querySelectorAll('.face')].filter((each) => each.checkVisibility());
  for (const face of faces) {
    const room = face.closest('.dh-head, .wb-player, .game-panel').getBoundingClientRect();
    const box = face.getBoundingClientRect();
    if (box.left < room.left - 1 || box.right > room.right + 1) faults.push('a card sticks out');
  }
  return panel.scrollWidth > panel.clientWidth ? [...faults, 'too wide'] : faults;
}"""


def check_panel_fits(phone):
    page, before = phone.page, phone.page.viewport_size
    for (width, height), text in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", f"{text}%")
        assert page.evaluate(_FAULTS) == [], (width, height, text)
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(before)
