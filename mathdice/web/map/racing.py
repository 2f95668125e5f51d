"""Choosing whom to race. It is set as last time."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, SelectMultipleField

from mathdice.learning.computer import Level
from mathdice.learning.throws import DiceSource
from mathdice.rules.options import MAX_SEATS
from mathdice.services.people.animals import COMPUTERS_COUNTERS
from mathdice.services.people.classes import children_of
from mathdice.services.play.last_time import IN_A_HOUSE, LastTime, last_race_of
from mathdice.services.play.new_game import Company, start_own_game
from mathdice.services.play.plans import RACE, Setup
from mathdice.services.transaction import Transaction
from mathdice.storage.people import Child
from mathdice.web.access.audience import Audience, audience
from mathdice.web.access.visitor import visitor
from mathdice.web.access.writing import writes
from mathdice.web.map.whose import child_here, is_in_a_lesson, opening, page_for, to_the_game
from mathdice.web.rendering.fields import PageForm, choice_field, key_field

pages = Blueprint("racing", __name__, url_prefix="/map/<int:child_id>/race")

_WAYS = {"race": RACE, "fair": Setup(), "real": Setup(dice_source=DiceSource.REAL)}


class RaceForm(PageForm):
    key = key_field()
    way = choice_field(labels={way: way for way in _WAYS}, default="race")
    friends = SelectMultipleField(validate_choice=False)
    computers = SelectMultipleField(validate_choice=False)
    adult = BooleanField()


@pages.get("")
@audience(Audience.PLAYER)
def choose(child_id: int) -> ResponseReturnValue:
    child = opening(child_id)
    if is_in_a_lesson():
        return redirect(url_for("child.home"), 303)
    others, last = _others(child), last_race_of(child_id)
    if visitor().station and others:  # they have come to race each other
        last = LastTime([other.id for other in others], Company())
    elif not last.child_ids:
        at_home = others if len(others) < IN_A_HOUSE else []
        last = LastTime(
            [other.id for other in at_home], Company(computers=[] if at_home else [Level.GROWING])
        )
    return _page(child, last)


@pages.post("")
@audience(Audience.PLAYER)
@writes
def begin(tx: Transaction, child_id: int) -> ResponseReturnValue:
    child, form = child_here(child_id), RaceForm().insist()
    if is_in_a_lesson():
        return redirect(url_for("child.home"), 303)
    ids = [child.id, *(other.id for other in _others(child) if str(other.id) in (form.friends.data or ()))]
    computers = [level for level in Level if level in (form.computers.data or ())]
    company = Company(form.adult.data and bool(visitor().adult_id), computers)
    if len(ids) + len(company.seats()) > MAX_SEATS:
        return _page(child, LastTime(ids, company), most=MAX_SEATS), 422
    return to_the_game(
        start_own_game(tx, child.class_id, form.sent_key(), ids, company, _WAYS[form.way.data])
    )


def _page(child: Child, chosen: LastTime, most: int | None = None) -> str:
    return page_for(
        child, "map/race.html", others=_others(child), chosen=chosen, computers=COMPUTERS_COUNTERS, most=most
    )


def _others(child: Child) -> list[Child]:
    """The others in the house. A PIN guards the class list, so behind one they are those of last time."""
    others = [other for other in children_of(child.class_id) if other.id != child.id]
    if visitor().adult_id and not visitor().has_pin:
        return others
    here = last_race_of(child.id).child_ids if visitor().adult_id else visitor().child_ids
    return [other for other in others if other.id in here]
