package org.tidewatch.core.post;

/** Whether a post's text may be shown, sampled and recorded. It is matched and scored in any case. */
public enum Exposure {
    SHOWN,
    /** Its author asks that it be shown only to people who are signed in at the platform. */
    CONCEALED,
    /** Its author's wish is not known yet, so the text is concealed until a cleared copy follows. */
    AWAITED,
    /** A copy of an awaited post whose author has no such wish. It gives the text, and is no input. */
    CLEARED,
    /** A copy of an awaited post whose author has that wish. It is no input either. */
    DENIED;

    public boolean hidesText() {
        return this != SHOWN && this != CLEARED;
    }

    /** Whether the copy only gives the answer that an earlier one awaited. */
    public boolean isAnswer() {
        return this == CLEARED || this == DENIED;
    }
}
