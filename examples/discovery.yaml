title: Weeknight dinners
goal: Learn what is hardest about getting dinner on the table, and what people already do about it.
audience: Working parents in the United Kingdom with children under twelve
panel:
  size: 12
  quotas:
    household: {two parents: 67, single parent: 33}
questions:
  - Walk me through dinner last night, from the moment you first thought about it.
  - What is the hardest part of a normal week?
  - Tell me about the last time it went wrong.
  - What have you tried, to make it easier?
  - What does it cost you now, in time or money?
