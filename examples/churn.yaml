title: Why members leave
goal: Learn what leads people to cancel a gym membership, and what they do instead.
audience: Adults in Australia who cancelled a gym membership in the past year
panel:
  size: 12
  quotas:
    member for: {under six months: 50, over six months: 50}
questions:
  - What were you hoping for when you joined?
  - When did you first think about leaving?
  - ask: Walk me through the day you cancelled.
    probes: 2
  - What do you do instead now?
  - What, if anything, would have changed your mind?
