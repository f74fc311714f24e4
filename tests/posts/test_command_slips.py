"""Slips on the command line that would otherwise go unnoticed."""

import pytest
from click.testing import CliRunner

from stream_norm.cli.main import main


def run(line, input=None):
    return CliRunner().invoke(main, line.split(), input=input)


@pytest.mark.parametrize("command", ["text", "file - --to text"])
def test_a_language_with_no_pack_is_warned_of(command):
    result = run(f"{command} --lang english", "thx &amp; bye\n")
    assert (result.exit_code, result.stdout) == (0, "thx & bye\n")
    assert "no pack for 'english'" in result.stderr
    assert "Warning" not in run(f"{command} --lang EN-us", "thx\n").stderr


def test_text_warns_once_of_input_that_is_not_utf_8():
    result = run("text --lang en", b"thx\ncaf\xe9\n\xff\n")
    assert result.stdout == "thanks\ncaf\ufffd\n\ufffd\n"
    assert result.stderr.startswith("Warning: line 2 is not UTF-8")
    assert result.stderr.count("\n") == 1


def test_an_unquoted_arrow_is_explained():
    # What the shell leaves of `lexicon add gg -> good game`.
    assert "quote 'gg -> good game'" in run("lexicon add gg - game").stderr
