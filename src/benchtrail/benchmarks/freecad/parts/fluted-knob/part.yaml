style: spreadsheet
parameters:
  DIAMETER: [36, 52, 2]
  GRIP_HEIGHT: [12, 20, 2]
  FLUTE_COUNT: [5, 8, 1]
  FLUTE_RADIUS: [5, 7, 0.5]
  STEM_HEIGHT: [8, 12, 1]
  NUT_FLATS: [8, 13, 1]
  BOLT_HOLE: [4.5, 6.5, 0.5]
faults:
  - kind: alias-is-unit
    shows: loud
    find: |-
      sheet.setAlias("D1", "top")
      flute.setExpression("Height", "Spec.top")
    replace: |-
      sheet.setAlias("D1", "h")
      flute.setExpression("Height", "Spec.h")
  - kind: unit-mismatch
    shows: loud
    find: "Flute.Height - 5 mm"
    replace: "Flute.Height - 5"
  - kind: off-by-one
    shows: loud
    find: 'f"B{index + 1}"'
    replace: 'f"B{index}"'
  - kind: wrong-boolean
    shows: silent
    find: '"PartDesign::SubtractivePrism"'
    replace: '"PartDesign::AdditivePrism"'
  - kind: radians-for-degrees
    shows: silent
    find: "cos(30 deg)"
    replace: "cos(pi / 6)"
  - kind: swapped-arguments
    shows: silent
    find: |-
      stem.Radius1 = 8
      stem.Radius2 = 11
    replace: |-
      stem.Radius1 = 11
      stem.Radius2 = 8
  - kind: short-cut
    shows: silent
    find: '"Spec.stem_height + Spec.grip_height"'
    replace: '"Spec.stem_height"'
  - kind: wrong-sign
    shows: silent
    find: "+ Spec.flute_radius - 3.5"
    replace: "+ Spec.flute_radius + 3.5"
  - kind: hard-coded-value
    shows: latent
    find: 'flutes.setExpression("Occurrences", "Spec.flutes")'
    replace: "flutes.Occurrences = {{ FLUTE_COUNT }}"
  - kind: hard-coded-value
    shows: latent
    find: 'grip.setExpression("Radius", "Spec.diameter / 2")'
    replace: "grip.Radius = {{ DIAMETER // 2 }}"
