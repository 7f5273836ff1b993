import FreeCAD as App
from shop import difference, driven, table, union

# Parameters
LENGTH_INCHES = 5
EIGHTHS = 5
HEIGHT = 40
DEPTH = 30
WEB = 4
STAGGER = 50
FOOT_TURN = 0

# Fixed sizes
PLAY = 0.5
FLOOR = 5
END = 5
LABEL_THICKNESS = 1
LABEL_MARGIN = 4
LABEL_LENGTH = 80
FOOT = 14
FOOT_HEIGHT = 5
PROUD = 10

doc = App.newDocument("TubeRack")
sizes = table(
    doc,
    length=f"floor({LENGTH_INCHES}) * 1 in",
    height=f"{HEIGHT} mm",
    end=f"{END} mm",
    hole=f"{EIGHTHS} in / 8 + {PLAY} mm",
    depth=f"min({DEPTH}; {HEIGHT - FLOOR}) * 1 mm",
    pitch=f"hole + {WEB} mm",
    shift=f"pitch * {STAGGER} / 100",
    lap="length - 2 * end - hole < pitch ? shift : min(shift; pitch - shift)",
    apart="cath(pitch; lap)",
    width="apart + hole + 2 * end",
    travel="length - 2 * end - hole",
    front_count="floor(travel / pitch) + 1",
    rear_count="floor((travel - shift) / pitch) + 1",
    front_last="(front_count - 1) * pitch",
    rear_last="(rear_count - 1) * pitch + shift",
    label_length=f"min(length - 2 * {LABEL_MARGIN} mm; {LABEL_LENGTH} mm)",
    foot_radius=f"{FOOT} mm / 2 / cos(30 deg)",
    foot_turn=f"{FOOT_TURN} deg",
    off_corner="mod(abs(foot_turn) + 30 deg; 60 deg) - 30 deg",
    foot_reach="foot_radius * cos(off_corner)",
)

# Rack
blank = driven(doc, "Box", "Blank", Length="Sizes.length", Width="Sizes.width", Height="Sizes.height")
blank.setExpression(".Placement.Base.y", "-Sizes.width / 2")


def row(count, start, y):
    holes = []
    for number in range(int(count)):
        hole = driven(
            doc,
            "Cylinder",
            "Hole",
            Radius="Sizes.hole / 2",
            Height="Sizes.depth",
            x=f"Sizes.end + Sizes.hole / 2 + {start} + {number} * Sizes.pitch",
            y=y,
            z="Sizes.height - Sizes.depth",
        )
        holes.append(hole)
    return union(doc, "Row", *holes) if len(holes) > 1 else holes[0]


front = row(sizes.front_count, "0 mm", "-Sizes.apart / 2")
rear = row(sizes.rear_count, "Sizes.shift", "Sizes.apart / 2")
difference(doc, "Rack", blank, front, rear)

# Label plate
driven(
    doc,
    "Box",
    "Label",
    Length="Sizes.label_length",
    Width=f"{LABEL_THICKNESS} mm",
    Height=f"Sizes.height - 2 * {LABEL_MARGIN} mm",
    x="(Sizes.length - Sizes.label_length) / 2",
    y=f"-Sizes.width / 2 - {LABEL_THICKNESS} mm",
    z=f"{LABEL_MARGIN} mm",
)

# Feet
for name, x, way in (("Near", "Sizes.foot_reach", ""), ("Far", "Sizes.length - Sizes.foot_reach", "")):
    foot = driven(
        doc,
        "Prism",
        f"{name}Foot",
        Circumradius="Sizes.foot_radius",
        Height=f"{FOOT_HEIGHT} mm",
        x=x,
        z=f"-{FOOT_HEIGHT} mm",
    )
    foot.Polygon = 6
    foot.setExpression(".Placement.Rotation.Angle", f"{way} Sizes.foot_turn")

# Gauge pin
driven(
    doc,
    "Cylinder",
    "Pin",
    Radius=f"{EIGHTHS} in / 16",
    Height=f"Sizes.depth + {PROUD} mm",
    x="Sizes.end + Sizes.hole / 2 + max(Sizes.front_last; Sizes.rear_last)",
    y="Sizes.apart / 2 * (Sizes.rear_last > Sizes.front_last ? 1 : -1)",
    z="Sizes.height - Sizes.depth",
)
doc.recompute()
