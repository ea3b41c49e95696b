"""Fail when the docs fall behind the product."""

import ast
import pkgutil
import re

import pytest
from support import ROOT

from companion import notation, record
from companion.games import GAME_KEYS, game_named, records
from companion.log import writes
from companion.notation import names
from companion.storage import backup, store
from companion.tables import seating, table
from companion.web import access, create_app
from companion.web.table import join_pages

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FOLDERS = ("companion", "tests", "benchmarks", "docs")
LAYERS = [
    "wording", "errors", "plumbing", "jobs", "cards", "notation", "record", "deduction", "games", "log",
    "scanning", "printing", "tables", "storage", "web", "pocket", "commands", "cli",
]  # fmt: skip


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_examples_work(page):
    text = text_of(page)
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
    for example in re.findall(r"```\n(game: .*?)```", text, re.S):
        assert records.read_record(example).lines
    for example in re.findall(r"```python\n(.*?)```", text, re.S):
        exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_python_files_that_a_page_names_exist(page):
    files = [path.as_posix() for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]
    named = re.findall(r"`(\w+/[\w/]+\.py)`", text_of(page))
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []


def test_what_is_called_public_exists(app):
    public = text_of("docs/architecture.md").split("## What is public")[1].split("```")[0]
    assert set(re.findall(r"`(/[^`]*)`", public)) <= {rule.rule for rule in app.url_map.iter_rules()}
    assert all(map(pkgutil.resolve_name, re.findall(r"`(companion\.[\w.]+)`", public)))


@pytest.mark.parametrize("key", GAME_KEYS)
def test_every_variant_and_option_is_documented(key):
    game, text = game_named(key), text_of(f"docs/players/rules/{key}.md")
    assert [
        choice.key
        for choice in (*game.variants, *game.options)
        if not re.search(f"[` ]{choice.key}[`-]", text)
    ] == []


def test_the_stated_limits_and_versions_are_the_real_ones(tmp_path):
    posts = create_app(tmp_path).config["POSTS_A_MINUTE"]
    stated = (
        text_of("docs/players/table.md")
        + text_of("docs/players/records.md")
        + text_of("docs/architecture.md")
    )
    for phrase in (
        f"| {names.MAX_NAME} characters",
        f"{record.MAX_ENTRIES:,} entries and {writes.MAX_ACTIONS:,} changes",
        f"{table.MAX_HANDS} hands, {table.MAX_PEOPLE} people",
        f"{seating.MAX_SCREENS} screens, {seating.MAX_KNOCKS} ",
        f"{access.MAX_TABLES} tables, and {posts:,} writes",
        f"{join_pages.WRONG_CODES_A_MINUTE} a minute from one address",
        f"and {join_pages.WRONG_CODES_A_MINUTE_IN_ALL} ",
        f"| {backup.MAX_BYTES // 10**6} MB",
        f"\n{records.MAX_BYTES // 10**6} MB, {record.MAX_ENTRIES:,} entries",
        f"{notation.MAX_LINE:,} characters",
        f"| Database | {len(store.MIGRATIONS)} |",
        f"| Record | {records.VERSION} |",
        f"| Backup | {backup.VERSION} |",
    ):
        assert phrase in stated


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_run_one_way(layer):
    barred = {f"companion.{above}" for above in LAYERS[LAYERS.index(layer) + 1 :]}
    if LAYERS.index(layer) <= LAYERS.index("games"):
        barred |= {"flask", "sqlite3", "weasyprint"}
    files = [*ROOT.glob(f"companion/{layer}.py"), *ROOT.glob(f"companion/{layer}/**/*.py")]
    assert files
    for file in files:
        for node in ast.walk(ast.parse(text_of(file))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = [f"{prefix}{alias.name}." for alias in node.names]
                assert not any(name.startswith(f"{each}.") for name in names for each in barred), file
