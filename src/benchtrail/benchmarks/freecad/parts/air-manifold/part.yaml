style: booleans
parameters:
  PORT_COUNT: [2, 5, 1]
  PORT_PITCH: [20, 28, 2]
  PORT_DIAMETER: [4.5, 8.5, 1]
  GALLERY_DIAMETER: [10, 14, 1]
  DEPTH: [40, 48, 2]
  HEIGHT: [26, 34, 2]
faults:
  - kind: fillet-too-large
    shows: loud
    find: "(number, 2, 2)"
    replace: "(number, 25, 25)"
  - kind: renamed-property
    shows: loud
    find: "bar.Width"
    replace: "bar.Depth"
  - kind: wrong-boolean
    shows: loud
    find: '"Part::MultiFuse"'
    replace: '"Part::MultiCommon"'
  - kind: reversed-direction
    shows: silent
    find: "App.Rotation(Vector(0, 1, 0), 90)"
    replace: "App.Rotation(Vector(0, 1, 0), -90)"
  - kind: off-by-one
    shows: silent
    find: "(PORT_COUNT - 1) * PORT_PITCH"
    replace: "PORT_COUNT * PORT_PITCH"
  - kind: short-cut
    shows: silent
    find: "HEIGHT - gallery_z,"
    replace: "gallery_z - GALLERY_DIAMETER / 2 - 2,"
  - kind: integer-division
    shows: silent
    find: "diameter / 2"
    replace: "diameter // 2"
  - kind: swapped-arguments
    shows: loud
    find: |-
      manifold.Base = chamfered
      manifold.Tool = drillings
    replace: |-
      manifold.Base = drillings
      manifold.Tool = chamfered
  - kind: hard-coded-value
    shows: latent
    find: "20 + i * PORT_PITCH"
    replace: "20 + i * {{ PORT_PITCH }}"
  - kind: hard-coded-value
    shows: latent
    find: "centre_y = DEPTH / 2"
    replace: "centre_y = {{ DEPTH // 2 }}"
