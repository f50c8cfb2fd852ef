import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.notifications.verdicts import Verdict, judge

ANSWERS = {
    Verdict.NO_SUCH_MAILBOX: [
        "550 5.1.1 <spam.sender@example.test>: User unknown in relay recipient table",
        "553 5.3.0 No such user here",
        "550 5.1.10 RESOLVER.ADR.RecipientNotFound",
        "host mx.spamfilter.test[192.4.2.2] said: 550 No such user here",
        "554 delivery error: This user doesn't have a mail.test account",
    ],
    Verdict.MAILBOX_REFUSES: [
        "552 5.2.2 Quota exceeded",
        "552 Quota exceeded (mailbox for user is full)",
        "552 Requested mail action aborted: exceeded storage allocation",
        "554 5.7.1 Recipient address rejected: user is over quota",
        "550 5.2.1 This account is disabled",
        "550 Requested action not taken: mailbox unavailable",
        "550 5.4.1 Recipient address rejected: Access denied",
    ],
    Verdict.MAILBOX_BUSY: [
        "452 4.2.2 Over quota",
        "450 4.1.1 User unknown",
        "550 5.2.1 This user is receiving mail too fast",
    ],
    Verdict.SITE_REFUSED: [
        "550 5.1.0 <play@example.test> sender rejected",
        "550 5.1.1 Sender address rejected: User unknown",
        "553 5.1.8 Domain does not exist",
        "550 5.1.1 No such user (in reply to MAIL FROM command)",
        "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
        "550 5.4.5 Daily user sending limit exceeded",
        "You have reached a limit for sending mail. Your message was not sent.",
        "554 Service unavailable; client host blocked using list.example.test",
        "550 Too many messages this hour",
        "554 5.7.1 Recipient address rejected: Access denied",
    ],
    Verdict.SERVER_BUSY: ["421 4.7.0 Try later", "451 4.3.0 Local error", "454 Rate exceeded"],
    Verdict.UNCLEAR: ["550 No", "451 Later", "5.0.0", "550 5.7.1 No such user", "4.4.7 Expired"],
}


@pytest.mark.parametrize(
    ("answer", "verdict"), [(each, verdict) for verdict in ANSWERS for each in ANSWERS[verdict]]
)
def test_what_an_answer_means(answer, verdict):
    assert judge(answer) == verdict


@given(
    st.sampled_from(ANSWERS[Verdict.NO_SUCH_MAILBOX]),
    st.sampled_from(["sender rejected", "listed as spam", "5.7.1", "5.4.5", "DMARC"]),
    st.text(),
)
def test_a_word_against_the_site_keeps_any_answer_from_being_final(answer, against, noise):
    verdict = judge(f"{answer} {against} {noise}")
    assert verdict not in (Verdict.NO_SUCH_MAILBOX, Verdict.MAILBOX_REFUSES)
