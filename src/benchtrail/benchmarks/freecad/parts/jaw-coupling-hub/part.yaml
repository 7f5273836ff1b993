style: partdesign
parameters:
  OUTER_DIAMETER: [40, 56, 2]
  HUB_LENGTH: [18, 28, 2]
  BORE: [9, 17, 2]
  JAW_COUNT: [2, 4, 1]
  JAW_HEIGHT: [10, 16, 1]
  SET_SCREW: [3, 6, 0.5]
faults:
  - kind: open-profile
    shows: loud
    find: "for end in (1, 2):"
    replace: "for end in range(1, 2):"
  - kind: infinite-line
    shows: loud
    find: "Part.LineSegment("
    replace: "Part.Line("
  - kind: gui-call
    shows: loud
    find: "barrel.Length = HUB_LENGTH"
    replace: |-
      barrel.Length = HUB_LENGTH
      ring.ViewObject.hide()
  - kind: disconnected-solids
    shows: silent
    find: "Vector(0, 0, HUB_LENGTH)"
    replace: "Vector(0, 0, HUB_LENGTH + JAW_HEIGHT)"
  - kind: wrong-attachment
    shows: silent
    find: "doc.XZ_Plane"
    replace: "doc.YZ_Plane"
  - kind: integer-division
    shows: silent
    find: "add_circle(ring, 0, BORE / 2)"
    replace: "add_circle(ring, 0, BORE // 2)"
  - kind: off-by-one
    shows: silent
    find: "jaws.Occurrences = JAW_COUNT"
    replace: "jaws.Occurrences = JAW_COUNT + 1"
  - kind: radius-for-diameter
    shows: silent
    find: "SET_SCREW / 2"
    replace: "SET_SCREW"
  - kind: hard-coded-value
    shows: latent
    find: "120 / JAW_COUNT"
    replace: "{{ 120 // JAW_COUNT }}"
  - kind: hard-coded-value
    shows: latent
    find: "HUB_LENGTH / 2"
    replace: "{{ HUB_LENGTH // 2 }}"
