title: Reminders, and what they are worth
goal: Learn which of two ideas patients prefer, and what they would pay.
audience: Adults in Ohio who have seen a dentist in the past two years
probes: 0
questions:
  - Tell me about the last dental visit that you missed or moved.
survey:
  each_sees: all
  concepts:
    Texts: A text two days before each visit, which you can answer to move it.
    Standby: A message whenever an earlier slot comes free, which you can take with one tap.
  questions:
    - ask: How did you last book?
      one_of: [By phone, Online, At the front desk, Other]
    - ask: How likely are you to use this?
      scale: likely
      show: concept
    - ask: Would you pay for this, by the year?
      gabor_granger: [$5, $15, $40]
      show: concept
