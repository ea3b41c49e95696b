"""The review of a closed hand."""

from flask import Blueprint, render_template

from companion.web import access

blueprint = Blueprint("review", __name__, url_prefix="/t/<table_id>")


@blueprint.get("/review")
def page(table_id: str) -> str:
    return render_template("problem.html", message=len(access.sight(table_id).full_record.lines))
