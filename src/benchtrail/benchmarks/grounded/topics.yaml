# A document tells three facts about each of three things. In a fact, `says` states it, `asks` asks for its value and
# `which` picks out the thing by that value. A value is a number from a range, an invented name, or a word of a list.
- noun: ship
  facts:
    - {says: "{thing} was launched in {value}.", asks: "In which year was {thing} launched?", which: "was launched in {value}", range: [1710, 1989]}
    - {says: "The first captain of {thing} was {value}.", asks: "Who was the first captain of {thing}?", which: "had {value} as its first captain"}
    - {says: "{thing} carries {value}.", asks: "What does {thing} carry?", which: "carries {value}", words: [timber, salt, wool, barley, marble, coffee, coal, pepper]}
- noun: village
  facts:
    - {says: "{thing} has {value} inhabitants.", asks: "How many inhabitants does {thing} have?", which: "has {value} inhabitants", range: [120, 980]}
    - {says: "{thing} lies on the river {value}.", asks: "On which river does {thing} lie?", which: "lies on the river {value}"}
    - {says: "{thing} is known for its {value}.", asks: "What is {thing} known for?", which: "is known for its {value}", words: [cheese, pottery, honey, lace, cider, glass, mustard, leather]}
- noun: plant
  facts:
    - {says: "{thing} has {value} flowers.", asks: "What colour are the flowers of {thing}?", which: "has {value} flowers", words: [white, yellow, blue, purple, orange, pink, red, green]}
    - {says: "{thing} grows to {value} centimetres.", asks: "To how many centimetres does {thing} grow?", which: "grows to {value} centimetres", range: [21, 240]}
    - {says: "{thing} comes from the island of {value}.", asks: "From which island does {thing} come?", which: "comes from the island of {value}"}
- noun: company
  facts:
    - {says: "{thing} was founded by {value}.", asks: "Who founded {thing}?", which: "was founded by {value}"}
    - {says: "{thing} employs {value} people.", asks: "How many people does {thing} employ?", which: "employs {value} people", range: [35, 940]}
    - {says: "{thing} sells {value}.", asks: "What does {thing} sell?", which: "sells {value}", words: [furniture, paint, soap, paper, rope, tea, software, cement]}
- noun: bridge
  facts:
    - {says: "{thing} is {value} metres long.", asks: "How many metres long is {thing}?", which: "is {value} metres long", range: [40, 890]}
    - {says: "{thing} is built of {value}.", asks: "What is {thing} built of?", which: "is built of {value}", words: [granite, steel, oak, brick, concrete, sandstone, bamboo, aluminium]}
    - {says: "{thing} was designed by {value}.", asks: "Who designed {thing}?", which: "was designed by {value}"}
- noun: festival
  facts:
    - {says: "{thing} is held every {value}.", asks: "In which month is {thing} held?", which: "is held in {value}", words: [January, February, April, June, July, September, October, December]}
    - {says: "{thing} takes place in the town of {value}.", asks: "In which town does {thing} take place?", which: "takes place in {value}"}
    - {says: "{thing} began in {value}.", asks: "In which year did {thing} begin?", which: "began in {value}", range: [1620, 2015]}
- noun: novel
  facts:
    - {says: "{thing} was written by {value}.", asks: "Who wrote {thing}?", which: "was written by {value}"}
    - {says: "{thing} has {value} pages.", asks: "How many pages does {thing} have?", which: "has {value} pages", range: [110, 860]}
    - {says: "The hero of {thing} is a {value}.", asks: "What is the profession of the hero of {thing}?", which: "has a {value} as its hero", words: [baker, pilot, dentist, shepherd, tailor, miner, violinist, surveyor]}
- noun: comet
  facts:
    - {says: "{thing} returns every {value} years.", asks: "After how many years does {thing} return?", which: "returns every {value} years", range: [21, 480]}
    - {says: "{thing} was discovered by {value}.", asks: "Who discovered {thing}?", which: "was discovered by {value}"}
    - {says: "The tail of {thing} is rich in {value}.", asks: "What is the tail of {thing} rich in?", which: "has a tail rich in {value}", words: [sodium, methane, ammonia, nickel, nitrogen, argon, carbon, potassium]}
