title: Invoices that chase themselves
goal: Learn whether freelancers would let a service chase late invoices, and what would stop them.
audience: Freelancers in the United States who send their own invoices
panel:
  size: 12
  quotas:
    experience: {under three years: 50, three years or more: 50}
concept: A service that sends polite, firmer and firmer reminders for your late invoices, in your name, for $9 a month.
questions:
  - Tell me about the last time a client paid late.
  - How do you keep track of what you are owed?
  - ask: What do you make of this?
    show: concept
  - When, if ever, would it have made a difference to you?
  - What would put you off it?
