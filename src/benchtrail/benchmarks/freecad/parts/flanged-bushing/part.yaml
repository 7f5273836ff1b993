style: spreadsheet
parameters:
  BORE: [12, 24, 2]
  WALL: [2.5, 4.5, 0.5]
  LENGTH: [22, 36, 2]
  FLANGE_THICKNESS: [3, 5, 0.5]
  FLANGE_OVERHANG: [6, 10, 1]
  OIL_HOLE: [2, 4, 0.5]
faults:
  - kind: unit-mismatch
    shows: loud
    find: '"Dims.length - 1 mm"'
    replace: '"Dims.length - 1"'
  - kind: renamed-property
    shows: loud
    find: "oil_groove.Height = 6"
    replace: "oil_groove.Length = 6"
  - kind: off-by-one
    shows: loud
    find: "enumerate(cells.items(), start=1)"
    replace: "enumerate(cells.items())"
  - kind: radius-for-diameter
    shows: silent
    find: '"=bore + 2 * wall"'
    replace: '"=bore + wall"'
  - kind: wrong-axis
    shows: silent
    find: "App.Rotation(Vector(1, 0, 0), -90)"
    replace: "App.Rotation(Vector(0, 1, 0), -90)"
  - kind: wrong-sign
    shows: silent
    find: '"Dims.outside / 2 - 1 mm"'
    replace: '"Dims.outside / 2 + 1 mm"'
  - kind: short-cut
    shows: silent
    find: 'bore.setExpression("Height", "Dims.length")'
    replace: 'bore.setExpression("Height", "Sleeve.Height")'
  - kind: swapped-arguments
    shows: silent
    find: |-
      bushing.Base = blank
      bushing.Tool = cutters
    replace: |-
      bushing.Base = cutters
      bushing.Tool = blank
  - kind: hard-coded-value
    shows: latent
    find: 'flange.setExpression("Height", "Dims.flange_thickness")'
    replace: "flange.Height = {{ FLANGE_THICKNESS }}"
  - kind: hard-coded-value
    shows: latent
    find: '"=(flange_thickness + length) / 2"'
    replace: '"=(flange_thickness + {{ LENGTH }} mm) / 2"'
