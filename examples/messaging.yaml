title: A headline for a savings account
goal: Learn what people take this headline to mean, and whether they believe it.
audience: Adults in Ireland who keep some savings in a bank
panel:
  size: 12
  quotas:
    age: {21-39: 50, 40-69: 50}
concept: An advert that reads “Your money, working the night shift. Interest paid every morning, and no notice to withdraw.”
questions:
  - How did you choose where to keep your savings?
  - ask: In your own words, what is this offering?
    show: concept
  - Who do you think it is meant for?
  - What, if anything, is hard to believe?
  - What would you do next, if anything?
