from tests.benchmarks import faults


def test_no_fault_loses_a_move_or_a_mail():
    assert faults.main(["--short"]) == 0
