import FreeCAD as App
import Part
from FreeCAD import Vector

LENGTH = 60
FIN_COUNT = 7
FIN_PITCH = 7
FIN_THICKNESS = 2
FIN_HEIGHT = 22
BASE_THICKNESS = 5

doc = App.newDocument("HeatSink")

ear = 10
bank_width = (FIN_COUNT - 1) * FIN_PITCH + FIN_THICKNESS
width = bank_width + 2 * ear

base = Part.makeBox(width, LENGTH, BASE_THICKNESS)
corners = [edge for edge in base.Edges if edge.BoundBox.ZLength > 1]
base = base.makeFillet(3, corners)

fin = Part.makeBox(FIN_THICKNESS, LENGTH, FIN_HEIGHT, Vector(ear, 0, BASE_THICKNESS))
fins = [fin.translated(Vector(i * FIN_PITCH, 0, 0)) for i in range(FIN_COUNT)]
sink = base.fuse(fins)

notches = []
for x, mouth_x in ((ear / 2, 0), (width - ear / 2, width - ear / 2)):
    notches.append(Part.makeCylinder(2.25, BASE_THICKNESS, Vector(x, LENGTH / 2, 0)))
    notches.append(Part.makeBox(ear / 2, 4.5, BASE_THICKNESS, Vector(mouth_x, LENGTH / 2 - 2.25, 0)))
sink = sink.cut(notches)

seat = Part.makeBox(16, 20, 0.5, Vector(width / 2 - 8, LENGTH / 2 - 10, 0))
sink = sink.cut(seat)

feature = doc.addObject("Part::Feature", "HeatSink")
feature.Shape = sink.removeSplitter()
doc.recompute()
