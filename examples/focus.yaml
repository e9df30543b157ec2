title: Meal kits, talked over
goal: Learn what keeps busy households from cooking, and whether a corner-shop meal kit would help.
audience: Working adults in Leeds who cook for a household at least twice a week
panel:
  size: 6
concept: A bag with one dinner's measured ingredients and a recipe, for six pounds at your corner shop.
groups: 6
questions:
  - What did you do about dinner last night?
  - ask: What do you make of this?
    show: concept
