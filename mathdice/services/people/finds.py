"""What waits at the top of a climb. Children's records hold these keys, so none may be renamed or removed."""

from enum import StrEnum
from typing import NamedTuple


class Slot(StrEnum):
    """Where an animal wears a thing. Each holds one at a time."""

    HEAD = "head"
    EYES = "eyes"
    NECK = "neck"
    HAND = "hand"


class Find(NamedTuple):
    key: str
    slot: Slot | None  # None for a thing that stands in the camp


_IN_ORDER_FOUND = (
    Find("crown", Slot.HEAD),
    Find("tent", None),
    Find("balloon", Slot.HAND),
    Find("campfire", None),
    Find("star_glasses", Slot.EYES),
    Find("swing", None),
    Find("scarf", Slot.NECK),
    Find("pond", None),
    Find("wizard_hat", Slot.HEAD),
    Find("kite", None),
    Find("wand", Slot.HAND),
    Find("treehouse", None),
    Find("lantern", None),
    Find("cape", Slot.NECK),
    Find("rainbow", None),
    Find("pirate_hat", Slot.HEAD),
    Find("treasure_chest", None),
    Find("hero_mask", Slot.EYES),
    Find("slide", None),
    Find("ice_cream", Slot.HAND),
    Find("snowman", None),
    Find("flower_crown", Slot.HEAD),
    Find("telescope", None),
    Find("bunting", None),
    Find("bow_tie", Slot.NECK),
    Find("boat", None),
    Find("party_hat", Slot.HEAD),
    Find("cake", None),
    Find("sunglasses", Slot.EYES),
    Find("sandcastle", None),
    Find("pinwheel", Slot.HAND),
    Find("apple_tree", None),
    Find("cowboy_hat", Slot.HEAD),
    Find("drum", None),
    Find("hammock", None),
    Find("medal", Slot.NECK),
    Find("train", None),
    Find("propeller_cap", Slot.HEAD),
    Find("toadstool", None),
    Find("umbrella", Slot.HAND),
    Find("trampoline", None),
    Find("heart_glasses", Slot.EYES),
    Find("birdhouse", None),
    Find("bobble_hat", Slot.HEAD),
    Find("igloo", None),
    Find("picnic", None),
    Find("garland", Slot.NECK),
    Find("guitar", None),
    Find("viking_helmet", Slot.HEAD),
    Find("hot_air_balloon", None),
    Find("sunflower", Slot.HAND),
    Find("bicycle", None),
    Find("bow", Slot.HEAD),
    Find("windmill", None),
    Find("ball", None),
    Find("diving_mask", Slot.EYES),
    Find("lighthouse", None),
    Find("chef_hat", Slot.HEAD),
    Find("tulips", None),
    Find("bandana", Slot.NECK),
    Find("seesaw", None),
    Find("lollipop", Slot.HAND),
    Find("easel", None),
    Find("fountain", None),
    Find("fire_helmet", Slot.HEAD),
    Find("castle", None),
)

FINDS: dict[str, Find] = {find.key: find for find in _IN_ORDER_FOUND}
