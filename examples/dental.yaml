# Small enough for the local model on two cores. With a hosted model, try size 12 and probes 1.
title: Evening booking
goal: Learn why patients change dentists, and whether online booking would keep them.
audience: Adults in Ohio who have changed dentists, or thought about it, in the past two years
panel:
  size: 2
people:
  - name: Maria Okafor
    stance: skeptic
    about: Maria is a nurse on day shifts. She changed dentists because she could never get an evening slot.
concept: A booking page that shows open slots at all our clinics, with text reminders.
probes: 0
questions:
  - ask: What has made you leave a dentist, or think about it?
    probes: 1
  - ask: What do you make of this?
    show: concept
