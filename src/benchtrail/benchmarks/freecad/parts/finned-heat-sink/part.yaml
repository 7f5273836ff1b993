style: booleans
parameters:
  LENGTH: [40, 80, 5]
  FIN_COUNT: [5, 9, 1]
  FIN_PITCH: [6, 8, 0.5]
  FIN_THICKNESS: [1.5, 2.5, 0.25]
  FIN_HEIGHT: [16, 32, 2]
  BASE_THICKNESS: [4, 8, 1]
faults:
  - kind: fillet-too-large
    shows: loud
    find: "makeFillet(3, corners)"
    replace: "makeFillet(LENGTH, corners)"
  - kind: no-active-document
    shows: loud
    find: 'doc = App.newDocument("HeatSink")'
    replace: 'doc = App.getDocument("HeatSink")'
  - kind: renamed-property
    shows: loud
    find: "feature.Shape ="
    replace: "feature.Solid ="
  - kind: in-place-change
    shows: silent
    find: "fin.translated("
    replace: "fin.translate("
  - kind: off-by-one
    shows: silent
    find: "(FIN_COUNT - 1) * FIN_PITCH"
    replace: "FIN_COUNT * FIN_PITCH"
  - kind: discarded-result
    shows: silent
    find: "sink = sink.cut(notches)"
    replace: "sink.cut(notches)"
  - kind: swapped-arguments
    shows: silent
    find: "Part.makeBox(16, 20, 0.5"
    replace: "Part.makeBox(20, 16, 0.5"
  - kind: disconnected-solids
    shows: silent
    find: "Vector(ear, 0, BASE_THICKNESS)"
    replace: "Vector(ear, 0, BASE_THICKNESS + FIN_HEIGHT / 2)"
  - kind: hard-coded-value
    shows: latent
    find: "range(FIN_COUNT)"
    replace: "range({{ FIN_COUNT }})"
  - kind: hard-coded-value
    shows: latent
    find: "LENGTH / 2 - 10"
    replace: "{{ LENGTH / 2 - 10 }}"
