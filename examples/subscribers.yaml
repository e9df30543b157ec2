title: A price that climbs
goal: Learn at which price subscribers cancel, and what they give as the reason.
scenario:
  situation: You subscribe to a film service. Each month its price is announced, in dollars.
  rounds: 4
  repeats: 3
  state:
    price: [9, 12, 16, 22]
  actions: [keep, cancel]
  final: [cancel]
  payoffs:
    keep: worth - price
    cancel: 0
  participants:
    - name: Dana
      about: Dana is a student who watches a film most weekends.
      attributes: {age: 21}
      goal: Keep your spending down. The service is worth 11 dollars a month to you.
      holds: {worth: 11}
    - name: Marcus
      about: Marcus has three children, who watch it every day.
      attributes: {age: 42}
      goal: Keep the children happy, up to the 25 dollars a month that it is worth to you.
      holds: {worth: 25}
    - name: Edith
      about: Edith is retired, and hates changing anything that works.
      attributes: {age: 74}
      goal: Live within your pension. The service is worth 15 dollars a month to you.
      holds: {worth: 15}
      examples: ["keep: I have only just learned how the remote works."]
