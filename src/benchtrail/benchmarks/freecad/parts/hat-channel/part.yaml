style: spreadsheet
parameters:
  INNER_WIDTH: [28, 44, 2]
  INNER_HEIGHT: [20, 32, 2]
  GAUGE: [1.5, 3.5, 0.5]
  FLANGE: [18, 26, 2]
  LENGTH: [60, 100, 10]
  HOLE: [4.5, 6.5, 0.5]
faults:
  - kind: missing-recompute
    shows: loud
    find: |-
      alias)
      doc.recompute()
    replace: "alias)"
  - kind: infinite-line
    shows: loud
    find: "Part.LineSegment("
    replace: "Part.Line("
  - kind: unit-mismatch
    shows: loud
    find: '"Sizes.tip - 8 mm"'
    replace: '"Sizes.tip - 8"'
  - kind: short-cut
    shows: silent
    find: 'holes.setExpression("Length", "Sizes.crown")'
    replace: 'holes.setExpression("Length", "Sizes.inner_height")'
  - kind: reversed-direction
    shows: silent
    find: |-
      strip.Profile = section
      strip.Reversed = True
    replace: "strip.Profile = section"
  - kind: wrong-parameter
    shows: silent
    find: '"=outside + flange"'
    replace: '"=inside + flange"'
  - kind: radius-for-diameter
    shows: silent
    find: 'drive(layout, "Diameter"'
    replace: 'drive(layout, "Radius"'
  - kind: hard-coded-value
    shows: latent
    find: '"Sizes.length - 12 mm"'
    replace: '"{{ LENGTH - 12 }} mm"'
  - kind: hard-coded-value
    shows: latent
    find: '"=inside + gauge"'
    replace: '"=inside + {{ GAUGE }} mm"'
