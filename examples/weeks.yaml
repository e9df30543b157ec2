title: Three weeks with online booking
goal: Learn whether patients use online booking once they have it, and what a price rise does.
audience: Adults in Ohio who are due for a dental visit
panel:
  size: 6
concept: A booking page that shows open slots at all our clinics, with text reminders.
probes: 0
questions:
  - When do you next expect to see a dentist?
  - ask: What do you make of this?
    show: concept
later:
  - after: 3w
    every: 1w
    events:
      - You were given the booking page to try. [gives concept]
      - Your clinic raised its prices by a fifth. [day 10] [for skeptics]
    questions:
      - What have you done about the dentist in the past week, if anything?
