style: spreadsheet
parameters:
  HOLE: [10, 16, 1]
  OUTER_DIAMETER: [32, 40, 2]
  SPHERE_RADIUS: [34, 50, 2]
  EDGE_THICKNESS: [1.5, 3.5, 0.5]
  SEAT_THICKNESS: [8, 12, 1]
  GAP: [2, 6, 1]
faults:
  - kind: alias-is-unit
    shows: loud
    find: |-
      put("B4", "top", "=seat + gap + edge")
      slug = primitive("Cylinder", "WasherBlank", "0 mm", Radius="Washer.outer / 2", Height="Washer.top")
    replace: |-
      put("B4", "H", "=seat + gap + edge")
      slug = primitive("Cylinder", "WasherBlank", "0 mm", Radius="Washer.outer / 2", Height="Washer.H")
  - kind: unit-mismatch
    shows: loud
    find: '"Washer.outer / 2 + 2 mm"'
    replace: '"Washer.outer / 2 + 2"'
  - kind: swapped-arguments
    shows: loud
    find: "sheet.setAlias(cell, alias)"
    replace: "sheet.setAlias(alias, cell)"
  - kind: wrong-boolean
    shows: silent
    find: '"Part::Common"'
    replace: '"Part::Cut"'
  - kind: radius-for-diameter
    shows: silent
    find: "Washer.hole / 2 + 1.5 mm"
    replace: "Washer.hole / 2 + 3 mm"
  - kind: short-cut
    shows: silent
    find: 'Height="Washer.dome_centre"'
    replace: 'Height="Washer.seat + Washer.gap"'
  - kind: wrong-parameter
    shows: silent
    find: '"Dish", "Washer.dish_centre"'
    replace: '"Dish", "Washer.dome_centre"'
  - kind: hard-coded-value
    shows: latent
    find: '"=dish_centre + gap"'
    replace: '"=dish_centre + {{ GAP }} mm"'
  - kind: hard-coded-value
    shows: latent
    find: 'f"={SPHERE_RADIUS} mm"'
    replace: '"={{ SPHERE_RADIUS }} mm"'
