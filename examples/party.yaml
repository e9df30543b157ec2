# Twenty-five people and one invitation, after the experiment in Park et al. 2023.
title: A party in a small town
goal: Learn how far an invitation travels by word of mouth, and who turns up.
probes: 0
word_of_mouth:
  news: Rosa Marin is throwing a party at the bakery on Saturday at seven, and everybody is invited.
  tell: Rosa Marin
  days: 2
  invitation: The party at Rosa's bakery, on Saturday at seven.
  ties:
    - family: Rosa, Luis, Pia
    - family: Hugh, Nora
    - family: Omar, Dina
    - family: Kit, Vera
    - family: Anil, Meera
    - family: Gus, Tess, Eli
    - family: Saul, Ida
    - family: Cleo, Ray
    - family: Wen, Bo
    - family: Femi, Joy
    - family: Max, Una
    - colleagues: Rosa, Luis, Hugh, Joy
    - colleagues: Nora, Omar, Kit, June
    - colleagues: Dina, Anil, Meera, Una
    - colleagues: Cleo, Ray, Bo
    - friends: Rosa, Nora, Tess, Cleo
    - friends: Pia, Eli, Kit
    - friends: Saul, Gus, Femi
    - friends: Ida, Vera, Tess
    - friends: Wen, Max
questions:
  - Have you heard of anything going on in town this week?
people:
  - name: Rosa Marin
    about: Rosa runs the bakery on Mill Street, and loves a full room. She is married to Luis.
  - name: Luis Marin
    about: Luis drives the bakery's van, and would rather listen than talk.
  - name: Pia Marin
    about: Pia is nineteen, studies design, and works Saturdays for her parents.
  - name: Hugh Bell
    about: Hugh bakes for Rosa from four in the morning, and is in bed by eight.
  - name: Nora Bell
    about: Nora teaches the youngest class at the school, and knows every family in town.
  - name: Omar Sayed
    about: Omar is the school's head. He is short of staff, and takes marking home.
  - name: Dina Sayed
    about: Dina is the town's doctor, and is on call two nights a week.
  - name: Kit Lowe
    about: Kit teaches sport, coaches the football team, and never misses a free meal.
  - name: Vera Lowe
    about: Vera is eighty. She is Kit's grandmother, and does not go out after dark.
  - name: Anil Rao
    about: Anil keeps the pharmacy. He is thinking of standing for the council.
  - name: Meera Rao
    about: Meera is a nurse at the surgery, and has twins of three.
  - name: Gus Ward
    about: Gus owns the garage, and fell out with Luis over a bill last spring.
  - name: Tess Ward
    about: Tess does the garage's books, and sings in the church choir.
  - name: Eli Ward
    about: Eli is an apprentice at the garage, and is saving for a motorbike.
  - name: June Park
    about: June is the librarian. She moved here in the autumn and knows few people.
  - name: Saul Finch
    about: Saul is a retired postman who walks the town daily and passes on all that he hears.
  - name: Ida Finch
    about: Ida leads the choir, and is recovering from a hip operation.
  - name: Cleo Grant
    about: Cleo runs the pub, and works every evening but Monday.
  - name: Ray Grant
    about: Ray cooks at the pub, and thinks the bakery's bread is overpriced.
  - name: Wen Li
    about: Wen writes software from home, and often forgets what day it is.
  - name: Bo Li
    about: Bo is a painter who works behind the bar three nights a week.
  - name: Femi Ade
    about: Femi farms outside town, and comes in mainly for the market.
  - name: Joy Ade
    about: Joy sells the farm's eggs and milk, and supplies the bakery.
  - name: Max Holt
    about: Max works nights at the care home, and sleeps through the day.
  - name: Una Holt
    about: Una manages the care home, and organises the summer fair.
