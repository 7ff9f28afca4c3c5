"""The web form for reviewer assignment."""

from flask import Blueprint, Flask

from semanno.web.review import changing, checking, conferences, failures, results, rules
from semanno.web.review.desk import Desks
from semanno.web.sign_in import require_owner


def install(app: Flask) -> None:
    routes = Blueprint("review", __name__, url_prefix="/review")
    for part in (conferences, checking, rules, results, changing):
        routes.register_blueprint(part.routes)
    routes.before_request(require_owner)
    failures.install(routes)
    app.extensions["semanno.desks"] = Desks(app.extensions["semanno"])
    app.register_blueprint(routes)
