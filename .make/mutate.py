"""Tests the tests: puts one mechanical fault at a time into the core, and sees whether a test fails.

`make mutate` runs this in a copy of the tree. A changed source file is a *mutant*. Its object is linked
ahead of the archives, where it takes the place of the right one, so nothing else is compiled again.
"""

import argparse
import collections
import hashlib
import os
import pickle
import re
import resource
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from faults import faults_in

WORK = Path("build/mutants")
GIGABYTE = 1 << 30
# A mutant is linked into many programs, and these linkers take a fraction of the default one's time.
QUICK_LINKER = [f"-fuse-ld={name}" for name in ("lld", "gold") if shutil.which("ld." + name)][:1]
# How many of the tests that have caught a file's faults are tried by themselves, before whole programs.
FAVOURITES = 3

# `lines` has, for each source file, the numbers of the lines that the program runs.
Survey = collections.namedtuple("Survey", "stamp seconds lines")
# `case` is "" if the program failed without naming a test.
Failure = collections.namedtuple("Failure", "program case hung")


def compile_to(target, source, *flags):
    command = [*options.compile, "-g0", "-Werror=return-type", *flags, "-c", "-o", target, source]
    return subprocess.run(command, stderr=subprocess.DEVNULL).returncode == 0


def object_of(text):
    """Returns the machine code, or None if the text does not compile."""
    source, target = WORK / "mutant.c", WORK / "mutant.o"
    source.write_text(text)
    return target.read_bytes() if compile_to(target, source) else None


def own_objects(program):
    if program == "build/koma":
        return ["build/tui/main.o"]
    return [program + ".o"] + [program.replace("_kept", "_fuzz.o")] * program.endswith("_kept")


class Variant:
    """The test programs with some objects replaced. Each is linked only when it is about to run."""

    def __init__(self, *inputs):
        self.inputs, self.linked = inputs, set()

    def link(self, program):
        if program not in self.linked:
            self.linked.add(program)
            subprocess.run([*options.link, *QUICK_LINKER, "-s", "-o", program, *own_objects(program),
                            *self.inputs, *options.libraries], check=True)

    def failure(self, program, seconds, case=""):
        """Runs one case, or all, until a test fails. Each process gets `seconds` of CPU time."""
        for needed in options.commands * ("/cli/" in program) + [program]:
            self.link(needed)

        def confine():
            # When Check is told to stop, it ends its whole process group.
            os.setpgid(0, 0)
            resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds) + 1))
            resource.setrlimit(resource.RLIMIT_DATA, (2 * GIGABYTE,) * 2)
            resource.setrlimit(resource.RLIMIT_FSIZE, (GIGABYTE,) * 2)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

        scratch = (WORK / "scratch").resolve()
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        settings = {"CK_TAP_LOG_FILE_NAME": "-", "TMPDIR": scratch, "XDG_STATE_HOME": scratch}
        if case:
            settings["CK_RUN_CASE"] = case
        with subprocess.Popen(program, env={**os.environ, **settings}, preexec_fn=confine,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, errors="replace") as tests:
            try:
                for line in tests.stdout:
                    if failed := re.search(r"not ok \d+ - [^:]*:(\w+)", line):
                        return Failure(program, failed[1], f"Received signal {signal.SIGXCPU.value} " in line)
                return Failure(program, case, False) if tests.wait() else None
            finally:
                tests.terminate()


# ---- Which programs run which lines ----


def instrumented_objects():
    objects = [WORK / "coverage" / source.replace("/", "-").replace(".c", ".o") for source in options.sources]
    for source, target in zip(options.sources, objects):
        checked = Path("build/checked", source).with_suffix(".o")
        if not target.exists() or target.stat().st_mtime < checked.stat().st_mtime:
            compile_to(target, source, "-Og", "--coverage") or sys.exit(f"{source} does not compile")
    return objects


def counted_lines(objects):
    """Yields the file and number of each line that has code, and whether it has run."""
    report = subprocess.run([*options.gcov, "--stdout", *objects], capture_output=True, text=True).stdout
    for part in report.split(":    0:Source:")[1:]:
        source = part[:part.index("\n")]
        if source in options.sources:
            for count, line in re.findall(r"^ *(\d+|#+)\*?: *(\d+):", part, re.M):
                yield source, int(line), count.isdigit()


def survey(program, variant, objects, stamp):
    for counts in WORK.glob("coverage/*.gcda"):
        counts.unlink()
    before = os.times()
    if failure := variant.failure(program, 600):
        print(f"{program} {failure.case} fails with no fault, so its program is left out", flush=True)
        return None
    seconds = sum(os.times()[2:4]) - sum(before[2:4])
    lines = {source: set() for source in options.sources}
    for source, line, has_run in counted_lines(objects):
        if has_run:
            lines[source].add(line)
    return Survey(stamp, seconds, lines)


def survey_all(known, objects):
    """Runs each program that has changed since it was surveyed, and brings `known` up to date."""
    variant = Variant("--coverage", *objects)
    archives = [library for library in options.libraries if library.endswith(".a")]
    for program in options.tests:
        stamp = [os.stat(path).st_mtime for path in own_objects(program) + archives]
        old = known.get(program)
        if not (old and old.stamp == stamp and old.lines.keys() >= set(options.sources)):
            known[program] = survey(program, variant, objects, stamp)
    return {program: known[program] for program in options.tests if known[program]}


# ---- Trying a fault ----


def programs_for(fault, surveys, lines_with_code, kills):
    """Those that reach the fault, with the likeliest to catch it for their cost first."""
    line = fault.line if fault.line in lines_with_code[fault.source] else fault.function_line
    # Outside a function, it may matter to any line of its file. A file of tables may matter to any program.
    in_file = lines_with_code[fault.source]
    lines = {line} & in_file or in_file
    reaching = [program for program, found in surveys.items() if not lines or lines & found.lines[fault.source]]

    def cost(program):
        lines_run = len(surveys[program].lines[fault.source])
        return surveys[program].seconds / (1 + lines_run) ** 2 / (1 + 3 * sum(kills[fault.source, program].values()))

    return sorted(reaching, key=cost)


def catcher(fault, programs, surveys, kills):
    # Only a leak checker can tell that memory is no longer freed.
    checker = ["-fsanitize=leak"] * bool(re.search("free|destroy", fault.old, re.I))
    variant = Variant(WORK / "mutant.o", *checker)
    scores = collections.Counter({(program, case): count for program in programs
                                  for case, count in kills[fault.source, program].items() if case})
    favourites = [test for test, _ in scores.most_common(FAVOURITES)]
    for program, case in favourites + [(program, "") for program in programs]:
        seconds = 2 + 2 * surveys[program].seconds
        failure = variant.failure(program, seconds, case)
        # A test that fails now and then by itself has caught nothing.
        if failure and (failure.hung or all(variant.failure(program, seconds, failure.case) for _ in range(2))):
            kills[fault.source, program][failure.case] += 1
            return failure
    return None


def is_within(name, part):
    """Whether the name of a file or a fault belongs to a folder, a file or a line."""
    return re.match(re.escape(part.rstrip("/")) + r"($|[:/])", name)


def sample():
    """A fault's turn follows from its line's text, so an edit elsewhere does not change the sample."""
    faults = [fault for source in options.sources for fault in faults_in(source)
              if any(is_within(fault.name, only) for only in options.only)]
    return sorted(faults, key=lambda fault: hashlib.sha256(f"{options.seed} {fault.key}".encode()).digest())


def main():
    (WORK / "coverage").mkdir(parents=True, exist_ok=True)
    memory = WORK / "known.pickle"
    # For each source file and program, `kills` counts the faults that each case has caught.
    known, kills = (pickle.loads(memory.read_bytes()) if memory.exists() else
                    ({}, collections.defaultdict(collections.Counter)))
    print("Finding the lines that each test program runs", flush=True)
    objects = instrumented_objects()
    surveys = survey_all(known, objects)
    lines_with_code = collections.defaultdict(set)
    for source, line, _ in counted_lines(objects):
        lines_with_code[source].add(line)

    originals, tried, caught = {}, 0, 0
    for fault in sample():
        memory.write_bytes(pickle.dumps((known, kills)))
        if tried == options.count:
            break
        if fault.source not in originals:
            originals[fault.source] = object_of(fault.text)
        if object_of(fault.mutant()) in (None, originals[fault.source]):
            continue
        programs = programs_for(fault, surveys, lines_with_code, kills)
        failure = catcher(fault, programs, surveys, kills)
        tried, caught = tried + 1, caught + bool(failure)
        if failure:
            print(f"caught   {fault.name} by {failure.program} {failure.case}", flush=True)
        else:
            print(f"SURVIVED {fault.name} in {len(programs)} programs\n{fault.difference()}", flush=True)
    print(f"Caught {caught} of {tried}, under seed {options.seed}")
    sys.exit(tried == 0 or caught * 100 < tried * options.target)


parser = argparse.ArgumentParser(description=__doc__)
for name in "seed", "count", "target":
    parser.add_argument("--" + name, type=int, required=True)
for name in "only", "sources", "tests", "commands", "compile", "link", "libraries", "gcov":
    parser.add_argument("--" + name, type=shlex.split, required=True)
options = parser.parse_args()
options.sources = [source for source in options.sources
                   if any(is_within(source, only.split(":")[0]) for only in options.only)]
main()
