"""A copy of all that is stored about one child."""

from flask import Blueprint, Response

from mathdice.services.upkeep import backups
from mathdice.services.upkeep.child_export import export_child
from mathdice.web.audience import Audience, audience
from mathdice.web.responses import stream_download
from mathdice.web.visitor import my_child

pages = Blueprint("child_export", __name__)


@pages.get("/children/<int:child_id>/export")
@audience(Audience.ADULT)
def download(child_id: int) -> Response:
    # The file's name holds no child's, as browsers keep a list of downloads.
    name = f"mathdice-child-{child_id}-{backups.today()}.json"
    return stream_download(map(str.encode, export_child(my_child(child_id).id)), "application/json", name)
