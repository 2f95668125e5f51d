"""The teacher's side of a lesson."""

from mathdice.web.lesson import attendees, cards, practice, tablets, views

BLUEPRINTS = (views.pages, attendees.pages, cards.pages, practice.pages, tablets.pages)
