"""A child's camp: what they have found, what their animal wears, which animal it is, and their stickers."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from mathdice.services.classroom.children import change_animal
from mathdice.services.people.camps import animals_for, days_played, finds_of, wear
from mathdice.services.people.finds import FINDS
from mathdice.services.reports.scope import Scope
from mathdice.services.reports.timeline import sums_collected
from mathdice.services.transaction import Transaction
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.writing import writes
from mathdice.web.art.names import find_name
from mathdice.web.map.shelves import shelves_for
from mathdice.web.map.whose import child_here, opening, page_for
from mathdice.web.rendering.fields import PageForm
from mathdice.web.start.animal_names import ANIMAL_NAMES

pages = Blueprint("camp", __name__, url_prefix="/map/<int:child_id>/camp")
pages.add_app_template_global(find_name)

_SPOTS = {thing: spot for spot, thing in enumerate(thing for thing, find in FINDS.items() if not find.slot)}


class ChoiceForm(PageForm):
    choice = StringField()


@pages.get("")
@audience(Audience.PLAYER)
def show(child_id: int) -> str:
    child, found = opening(child_id), finds_of(child_id)
    return page_for(
        child,
        "map/camp.html",
        things={thing: _SPOTS[thing] for thing in found if thing in _SPOTS},
        clothes=[thing for thing in found if thing not in _SPOTS],
        days=days_played(child_id),
        stickers=len(sums_collected(Scope((child_id,)))),
    )


@pages.post("/wear")
@audience(Audience.PLAYER)
@writes
def dress(tx: Transaction, child_id: int) -> ResponseReturnValue:
    child, (deed, _, thing) = child_here(child_id), (ChoiceForm().insist().choice.data or "").partition(" ")
    if thing in finds_of(child_id) and thing not in _SPOTS:
        wear(tx, child, thing, on=deed == "on")
    return redirect(url_for(".show", child_id=child_id, _anchor=thing if thing in FINDS else None), 303)


@pages.get("/animal")
@audience(Audience.PLAYER)
def animals(child_id: int) -> str:
    child = opening(child_id)
    return page_for(child, "map/animals.html", animals={key: ANIMAL_NAMES[key] for key in animals_for(child)})


@pages.post("/animal")
@audience(Audience.PLAYER)
@writes
def become(tx: Transaction, child_id: int) -> ResponseReturnValue:
    child, animal = child_here(child_id), ChoiceForm().insist().choice.data
    if not animal or animal not in animals_for(child):  # a classmate has just taken it, and so it has gone
        return redirect(url_for(".animals", child_id=child_id), 303)
    change_animal(tx, child, animal)
    return redirect(url_for(".show", child_id=child_id), 303)


@pages.get("/stickers")
@audience(Audience.PLAYER)
def stickers(child_id: int) -> str:
    child, collected = opening(child_id), set(sums_collected(Scope((child_id,))))
    return page_for(child, "map/stickers.html", shelves=shelves_for(collected), collected=collected)
