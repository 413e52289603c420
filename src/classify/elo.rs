//! Elo's logistic scale.

/// The standard errors on either side of an interval of 95%.
pub(crate) const Z_95: f64 = 1.959_964;

/// The difference in rating at which a score is expected.
pub(crate) fn difference(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}
