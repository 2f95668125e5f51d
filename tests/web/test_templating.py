from unittest.mock import patch

from jinja2 import Environment

from mathdice.features.strategies import pictures
from mathdice.server import warm_up
from mathdice.web.templating import environment_for


def test_a_server_that_has_warmed_up_compiles_no_template_during_play(app):
    with patch("gc.freeze"):
        warm_up(app)
    environment_for.cache_clear()
    pictures._TEMPLATES.cache.clear()

    with patch.object(Environment, "compile", autospec=True, side_effect=Environment.compile) as compiling:
        for language in ("en", "ar"):
            environment_for(language).get_template("race/look.html")
        pictures._TEMPLATES.get_template("strategies/models.html")

    assert compiling.call_count == 0
