"""Audio sources and the `Recognizer`, which joins the features to the learners."""
