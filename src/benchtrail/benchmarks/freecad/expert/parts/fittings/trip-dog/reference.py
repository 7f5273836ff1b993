import FreeCAD as App
from FreeCAD import Vector
from shop import Z, block, cos, publish, rod, sin

# Parameters
TRIP_REACH = 24
TRIP_BEARING = 0

doc = App.newDocument("TripDog")
# Trip dog
trip_at = Vector(-400, -500, 0)
trip_bar = block((0, TRIP_REACH), (-4, 4), (0, 4))
trip_turn = App.Rotation(Z, TRIP_BEARING)
trip_bar.Placement = App.Placement(trip_at, trip_turn)
trip_arm = TRIP_REACH - 4
trip_foot = trip_at + Vector(trip_arm * cos(TRIP_BEARING), trip_arm * sin(TRIP_BEARING), 0)
publish(doc, "TripDog", trip_bar.fuse(rod(4, trip_foot, trip_foot + Z * 9)))
doc.recompute()
