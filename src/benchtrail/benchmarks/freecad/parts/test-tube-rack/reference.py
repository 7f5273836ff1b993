import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

TUBE_COUNT = 5
TUBE_DIAMETER = 16
WEB = 5
HEIGHT = 55
SHELF = 4
BACK = 7

doc = App.newDocument("TestTubeRack")
sheet = doc.addObject("Spreadsheet::Sheet", "Params")
body = doc.addObject("PartDesign::Body", "Rack")


def define(cell, alias, content):
    sheet.set(cell, str(content))
    sheet.setAlias(cell, alias)


define("A1", "tubes", TUBE_COUNT)
define("A2", "tube", TUBE_DIAMETER)
define("A3", "web", WEB)
define("A4", "height", HEIGHT)
define("A5", "shelf", SHELF)
define("A6", "back", BACK)
define("B1", "hole", "=tube + 1")
define("B2", "pitch", "=hole + web")
define("B3", "length", "=tubes * pitch + web")
define("B4", "depth", "=back + hole + 2 * web")

frame = body.newObject("PartDesign::AdditiveBox", "Frame")
frame.setExpression("Length", "Params.length")
frame.setExpression("Width", "Params.depth")
frame.setExpression("Height", "Params.height")

opening = body.newObject("PartDesign::SubtractiveBox", "Opening")
opening.setExpression("Length", "Params.length")
opening.setExpression("Width", "Params.depth - Params.back")
opening.setExpression("Placement.Base.z", "Params.shelf")
define("B5", "clear_height", "=height - 2 * shelf")
opening.setExpression("Height", "Params.clear_height")

sketch = body.newObject("Sketcher::SketchObject", "FirstTube")
sketch.AttachmentSupport = [(doc.XY_Plane, "")]
sketch.MapMode = "FlatFace"
sketch.setExpression("AttachmentOffset.Base.z", "Params.height")
sketch.addGeometry(Part.Circle(Vector(10, 10), Vector(0, 0, 1), 5))
sketch.addConstraint(Sketcher.Constraint("DistanceX", 0, 3, 10))
sketch.addConstraint(Sketcher.Constraint("DistanceY", 0, 3, 10))
sketch.addConstraint(Sketcher.Constraint("Diameter", 0, 10))
sketch.setExpression("Constraints[0]", "Params.web + Params.hole / 2")
sketch.setExpression("Constraints[1]", "(Params.depth - Params.back) / 2")
sketch.setExpression("Constraints[2]", "Params.hole")

seat = body.newObject("PartDesign::Pocket", "TubeSeat")
seat.Profile = sketch
seat.setExpression("Length", "Params.height - Params.shelf / 2")

row = doc.addObject("PartDesign::LinearPattern", "TubeSeats")
row.Originals = [seat]
row.Direction = (sketch, ["H_Axis"])
row.setExpression("Length", "(Params.tubes - 1) * Params.pitch")
row.setExpression("Occurrences", "Params.tubes")
body.addObject(row)

doc.recompute()
