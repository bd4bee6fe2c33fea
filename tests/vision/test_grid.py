import json

import cv2
import numpy as np
import pytest

from vision.geometry import homography, project, rectangle, resized, signed_area
from vision.grid import find_grids, refit

BOARD = rectangle(8, 8)
TABLE = (95, 125, 160)
VINYL = ((205, 225, 230), (70, 110, 40))
PALE_WOOD = ((140, 175, 205), (115, 148, 180))
BACK_RANK_HEIGHTS = (1.0, 1.15, 1.3, 1.55, 1.75, 1.3, 1.15, 1.0)


def camera(elevation=90, turn=0, square=40, centre=(320, 240), distance=16):
    """The projection of (file, rank, height), in squares, onto the picture."""
    tilt, spin = np.radians([90 - elevation, turn])
    about_z = cv2.Rodrigues(np.array([0, 0, spin]))[0]
    about_x = cv2.Rodrigues(np.array([-tilt, 0, 0]))[0]
    rotation = about_x @ about_z @ np.diag([1, 1, -1])
    focal = square * distance
    lens = np.array([[focal, 0, centre[0]], [0, focal, centre[1]], [0, 0, 1]])
    return lens @ np.c_[rotation, np.array([0, 0, distance]) - rotation @ (4, 4, 0)]


def ground(view):
    return view[:, [0, 1, 3]]


def blank(size=(640, 480)):
    return np.full((size[1], size[0], 3), TABLE, "u1")


def fill(image, points, colour):
    outline = cv2.convexHull(np.round((points - 0.5) * 16).astype("i4"))
    cv2.fillConvexPoly(image, outline, colour, cv2.LINE_AA, 4)


def draw_squares(image, view, colours=VINYL, columns=8, rows=8, inlay=False, rim=None):
    """Squares centred on the middle of the board, inside a lettered rim."""
    y, x = np.mgrid[: rows * 40, : columns * 40]
    flat = np.array(colours, "u1")[(x // 40 + y // 40) % 2]
    if inlay:
        flat[((x + 1) % 40 < 2) | ((y + 1) % 40 < 2)] = 40
    flat = cv2.copyMakeBorder(flat, 30, 30, 30, 30, cv2.BORDER_CONSTANT, value=rim or colours[0])
    for k, letter in enumerate("abcdefgh"):
        cv2.putText(flat, letter, (44 + 40 * k, 20), cv2.FONT_HERSHEY_SIMPLEX, 0.5, colours[1])
    low = np.array([4 - columns // 2, 4 - rows // 2]) - 0.75
    outline = project(ground(view), rectangle(columns + 1.5, rows + 1.5) + low)
    matrix = homography(rectangle(*flat.shape[1::-1]) - 0.5, outline - 0.5)
    cv2.warpPerspective(flat, matrix, image.shape[1::-1], image, borderMode=cv2.BORDER_TRANSPARENT)
    return image


def draw_pieces(image, view):
    pieces = [(x + 0.5, y + 0.5, BACK_RANK_HEIGHTS[x]) for x in range(8) for y in (0, 7)]
    pieces += [(x + 0.5, y + 0.5, 0.85) for x in range(8) for y in (1, 6)]
    angles = np.linspace(0, 2 * np.pi, 16)
    for x, y, height in sorted(pieces, key=lambda piece: -view[2] @ (*piece[:2], 0, 1)):
        rings = []
        for level, radius in ((0, 0.36), (0.2, 0.33), (0.45, 0.17), (0.8, 0.24), (1, 0.1)):
            ring = [
                (x + radius * np.cos(a), y + radius * np.sin(a), level * height, 1) for a in angles
            ]
            mapped = ring @ view.T
            rings.append(mapped[:, :2] / mapped[:, 2:])
        for k in range(4):
            colour = np.array((30, 30, 35) if y < 4 else (165, 195, 210)) + 9 * k
            fill(image, np.r_[rings[k], rings[k + 1]], colour.tolist())


def draw_board(view, image=None, **style):
    image = draw_squares(blank() if image is None else image, view, **style)
    draw_pieces(image, view)
    return image, project(ground(view), BOARD)


def photographed(image, blur=0.8):
    noise = np.random.default_rng(0).normal(0, 3, (*image.shape[:2], 1))
    noisy = (cv2.GaussianBlur(image, (0, 0), blur) + noise).clip(0, 255).astype("u1")
    return cv2.imdecode(cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, 60])[1], 1)


def error_in_order(corners, truth):
    """The worst corner's error, in squares."""
    return np.linalg.norm(project(homography(truth, BOARD), corners) - BOARD, axis=1).max()


def error(corners, truth):
    return min(error_in_order(np.roll(corners, k, axis=0), truth) for k in range(4))


def with_arm(image):
    return cv2.line(image.copy(), (330, 250), (700, 420), (120, 150, 205), 130)


@pytest.mark.parametrize(
    ("view", "style"),
    [
        pytest.param(camera(), {}, id="overhead"),
        pytest.param(camera(70, 45, 34), {}, id="diagonal"),
        pytest.param(camera(35, 0, 50), {}, id="behind-a-player"),
        pytest.param(camera(20, 90, 55), {}, id="low-from-the-side"),
        pytest.param(camera(75, 200, 22, (170, 300)), {}, id="small"),
        pytest.param(camera(square=62), {}, id="crossing-the-edge"),
        pytest.param(camera(60, 100), {"colours": PALE_WOOD}, id="faint"),
        pytest.param(camera(60, 10), {"inlay": True, "rim": (30, 40, 60)}, id="inlaid"),
        pytest.param(camera(75, 5), {"inlay": True, "colours": PALE_WOOD}, id="faint-and-inlaid"),
    ],
)
def test_finds_a_drawn_board(view, style):
    image, truth = draw_board(view, **style)
    best = find_grids(photographed(image))[0]
    assert error(best.corners, truth) < 0.15
    assert signed_area(best.corners) > 0
    assert 0 < best.score <= 1


@pytest.mark.parametrize("square", [24, 150])
def test_finds_a_board_in_a_large_photo(square):
    image, truth = draw_board(camera(70, 20, square, (1700, 1400)), blank((4000, 3000)))
    assert error(find_grids(image)[0].corners, truth) < 0.15


def test_prefers_the_large_central_board():
    image, other = draw_board(camera(60, 10, 24, (830, 130)), blank((960, 540)))
    image, truth = draw_board(camera(60, 0, 48, (420, 290)), image)
    first, second = find_grids(photographed(image))
    assert error(first.corners, truth) < 0.15
    assert error(second.corners, other) < 0.15


def test_finds_a_board_on_a_chequered_cloth():
    cloth = draw_squares(blank(), camera(90, 15, 16), ((250,) * 3, (20,) * 3), 56, 56)
    image, truth = draw_board(camera(70, 0, 36), cloth, colours=PALE_WOOD)
    (only,) = find_grids(photographed(image))
    assert error(only.corners, truth) < 0.15


def test_offers_both_placements_when_a_rank_is_hidden():
    view = camera()
    image, truth = draw_board(view)
    fill(image, project(ground(view), rectangle(10, 2) - 1), TABLE)
    errors = sorted(error(grid.corners, truth) for grid in find_grids(photographed(image)))
    assert errors == pytest.approx([0, 1], abs=0.15)


@pytest.mark.parametrize(("columns", "rows"), [(30, 30), (10, 10), (9, 8), (6, 6), (8, 3)])
def test_other_chequered_things_are_not_boards(columns, rows):
    image = draw_squares(blank(), camera(65, 20, 30), columns=columns, rows=rows)
    assert find_grids(photographed(image)) == []


def test_plain_tiles_are_not_a_board():
    image = draw_squares(blank(), camera(80, 30, 36), ((200,) * 3,) * 2, inlay=True)
    assert find_grids(photographed(image)) == []


def test_pictures_without_a_pattern_have_no_board():
    noise = np.random.default_rng(0).integers(0, 256, (480, 640, 3), "u1")
    text = blank()
    for y in range(20, 480, 22):
        cv2.putText(text, "x8 Nxe4 o-o " * 6, (0, y), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (0, 0, 0), 2)
    for image in (blank(), blank((1, 1)), blank((3000, 50)), noise, text):
        assert find_grids(image) == []


@pytest.mark.parametrize("order", [[0, 1, 2, 3], [1, 2, 3, 0], [3, 2, 1, 0]])
def test_refit_follows_a_nudge_and_keeps_the_order(order):
    view = camera(55, 80)
    image, truth = draw_board(view)
    before = project(ground(view), BOARD + np.array([0.33, -0.3]))
    assert error_in_order(refit(photographed(image), before[order]).corners, truth[order]) < 0.08


def test_refit_sees_past_an_arm():
    image, truth = draw_board(camera(60))
    assert error_in_order(refit(photographed(with_arm(image)), truth + 4).corners, truth) < 0.1


@pytest.mark.parametrize("slide", [(1, 0), (0, -1), (1, 1), (3, 0), (40, 0)])
def test_refit_loses_a_board_that_slid_by_whole_squares(slide):
    view = camera(70)
    image, _ = draw_board(view)
    assert refit(photographed(image), project(ground(view), BOARD + slide)) is None


def test_refit_needs_a_board_and_an_outline():
    image, truth = draw_board(camera())
    assert refit(photographed(blank()), truth) is None
    for corners in (np.zeros((4, 2)), truth[[0, 2, 1, 3]], truth * np.nan):
        assert refit(image, corners) is None


@pytest.mark.parametrize(
    ("game", "factor"),
    [
        ("butler-games/game10", 1),
        ("butler-games/game12", 0.4),
        ("arbel-games/game4", 1),
        ("cvchess-games/game1", 1),
        ("cvchess-games/game3", 0.6),
    ],
)
def test_real_start_positions(shared_data, game, factor):
    folder = shared_data / "games" / game
    named = json.loads((folder / "truth.json").read_text(encoding="utf-8"))["corners"]
    truth = np.array([named[name] for name in ("a8", "h8", "h1", "a1")]) * factor
    image = resized(cv2.imread(str(folder / "000.jpg")), factor)
    assert error(find_grids(image)[0].corners, truth) < 0.15
    assert error_in_order(refit(image, truth + 2).corners, truth) < 0.15
