from collections import Counter

import pytest
from helpers import EVERY_RULE_SET, run

from crownhead import Board, Rules, pdn, tables
from crownhead.coach import judging, progress
from crownhead.coach.exercises import answer
from crownhead.coach.lessons import Goal, diagrams, lessons
from crownhead.engine import Engine, Limit
from crownhead.engine.searcher import Searcher
from crownhead.lab.puzzles import only_winning_move
from crownhead.levels import Level
from crownhead.rules.board import played

BEFORE_THE_SHOT = "W:W22,27,28,29:B6,10,14,15"


@pytest.fixture
def searcher(with_tables):
    return Searcher(judging.SEARCH_OPTIONS)


def judged(searcher, fen, move, **house_rules):
    board = Board(fen, rules=Rules(**house_rules))
    return judging.judge(searcher, board, board.parse_move(move))


@pytest.mark.parametrize(
    ("fen", "move", "text", "square"),
    [
        ("B:WK7,K20:B10,12,21", "12-16", "White can take this piece.", 16),
        (BEFORE_THE_SHOT, "27-23", "Red can give this piece away. You must take, and then Red takes two.", 15),
        ("B:W6,23,K29:B14,K17,K22", "22-18", "You could have given a piece away to win two.", 14),
        ("B:WK5,22:B14,25,K32", "32-28", "White can trap this piece. With no safe square to go to, it gets taken.", 14),
        ("B:WK14,32:BK8,28", "8-4", "White can shut you in. A side that cannot move loses the game.", 28),
        ("B:W15,21,23,25:B4,6,7,14", "6-9", "Now White can get this piece to your back row and make it a king.", 15),
        ("B:W10,21,26:B1,2,14", "1-5", "This piece was guarding your back row. Now White can get a king there.", 5),
        ("B:W10,25:BK16,18", "16-20", "You had a win by moving this piece another way. Now White can hold on", 16),
        ("B:W18,22,K27:BK5,K9,K19,K20", "9-14", "A good trade: one for one. Trading helps the side with more", 9),
    ],
)  # fmt: skip
def test_the_coach_says_why_and_points(searcher, fen, move, text, square):
    said = judged(searcher, fen, move).explanation()
    assert (said.text[: len(text)], said.squares) == (text, (square,))
    assert played(Board(fen), *said.line).moves == said.line


def test_it_does_not_scold_a_forced_move_or_a_lost_position(searcher):
    assert judged(searcher, "W:W22,23,28,29:B6,10,14,18", "22x15").explanation() is None
    assert judged(searcher, "B:W21-32:B1,14", "14-17").explanation() is None


def test_a_shot_is_no_shot_where_the_take_can_be_declined(searcher):
    said = judged(searcher, BEFORE_THE_SHOT, "27-23", forced_take=False).explanation()
    assert said is None or "must" not in said.text


def test_a_line_that_the_search_cut_short_is_carried_on(searcher):
    board = Board()
    assert len(judging.judge(searcher, board, board.parse_move("9-13"), nodes=10).played.line) >= 10


def test_a_hint_gives_the_move_and_its_reason(searcher):
    said = judging.hint(searcher, Board("B:W22,23,28,29:B6,10,14,15"))
    assert (str(said.line[0]), said.text) == ("15-18", "Give a piece away. White must take, and then you can win two.")


@pytest.mark.parametrize(**EVERY_RULE_SET)
def test_every_diagram_and_first_lesson_can_be_done_under_any_rules(searcher, rules):
    for exercise in [*diagrams(rules).values(), *lessons(rules)[:6]]:
        board = exercise.board()
        solving = [m for m in board.legal_moves if answer(searcher, board, m, exercise.goal, ()).status == "solved"]
        taken = {"jump": 1, "double": 2, "king": 1, "forced": 1}.get(exercise.id, 0)
        assert {len(move.taken) for move in solving} == {taken}, exercise.id


def test_the_later_lessons_are_sound(searcher):
    for lesson in lessons(Rules())[6:]:
        if lesson.goal is Goal.LINE:
            assert str(only_winning_move(searcher, lesson.board(), 100_000)) == lesson.line[0]
        elif len(lesson.board().pieces()) <= 4:
            assert tables.result(lesson.board()) == "win", lesson.id
        else:  # beyond the tables that tests can build, so the engine has to win it
            board, player = lesson.board(), Engine()
            while not board.outcome():
                board.push(player.search(board, Limit(nodes=300_000)).move)
            assert board.outcome().winner is lesson.board().turn, lesson.id


def test_there_are_plenty_of_puzzles_and_a_sample_has_one_winning_move_at_each_turn(searcher):
    puzzles = list(progress.puzzles().values())
    counts = Counter(puzzle.difficulty for puzzle in puzzles)
    assert (len(puzzles) >= 500, sorted(counts), counts[1] >= 100) == (True, [1, 2, 3, 4, 5], True)
    plain = Searcher(judging.SearchOptions(tables=False))
    for puzzle in puzzles[::40]:
        board = puzzle.exercise.board()
        for ply, move in enumerate(puzzle.exercise.line):
            if ply % 2 == 0:
                others = [other for other in board.legal_moves if str(other) != move]
                assert plain.search(board, judging.Limit(nodes=200_000), among=[board.parse_move(move)]).score >= 70
                assert not others or plain.search(board, judging.Limit(nodes=200_000), among=others).score <= 50
            board.push(move)


def test_puzzles_can_be_mined_for_house_rules(tmp_path):
    assert run("puzzles", tmp_path / "a.pdn", "--count", 3, "--jobs", 1, "--long-kings").returncode == 0
    mined = [progress.Puzzle.of(game) for game in pdn.read(tmp_path / "a.pdn")]
    assert [puzzle.exercise.rules.long_kings for puzzle in mined] == [True] * 3


def test_puzzles_rise_and_fall_with_the_solver_and_are_not_repeated():
    tried = {}
    for expected, solved in [(1, True)] * 4 + [(2, True), (2, False), (2, False), (1, True)]:
        puzzle = progress.next_puzzle(tried)
        assert (puzzle.difficulty, puzzle.exercise.id in tried) == (expected, False)
        tried[puzzle.exercise.id] = solved


def test_a_level_is_suggested_after_three_results_alike():
    assert progress.suggested_level([(Level.EASY, "win")] * 3) == (Level.MEDIUM, "win")
    assert progress.suggested_level([(Level.EASY, "loss")] * 3) is None
    assert progress.suggested_level([(Level.HARD, "win"), (Level.HARD, "draw"), (Level.HARD, "win")]) is None
