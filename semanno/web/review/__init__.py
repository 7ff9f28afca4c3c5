"""The web form for reviewer assignment."""

from flask import Blueprint, Flask

from semanno.review.wording import counted, listed
from semanno.web.review import checking, conferences, failures, results, rules, sign_in
from semanno.web.review.desk import Desks


def install(app: Flask) -> None:
    routes = Blueprint("review", __name__, url_prefix=sign_in.PREFIX)
    for part in (sign_in, conferences, checking, rules, results):
        routes.register_blueprint(part.routes)
    routes.add_app_template_filter(counted)
    routes.add_app_template_filter(listed)
    failures.install(routes)
    sign_in.install(app, routes)
    service = app.extensions["semanno"]
    app.extensions["semanno.desks"] = Desks(service)
    app.jinja_env.globals["offers_review"] = not service.settings.public_url
    app.register_blueprint(routes)
