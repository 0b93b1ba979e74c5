//! One line of the comparison: the same work, done by saltflat and by its peers.

/// Does the work on the input of this call number, and says whether the result is right.
pub type Call = Box<dyn FnMut(usize) -> bool>;

/// One way to do a row's work.
pub struct Contender {
    pub name: &'static str,
    pub call: Call,
}

/// A piece of work and those who compete at it.
pub struct Row {
    pub name: String,
    /// The signatures or exchanges in one call. Times are reported per item.
    pub items: usize,
    /// saltflat first, then at least one peer.
    pub contenders: Vec<Contender>,
    /// saltflat's entry as the last release runs it. It takes its turns, but is no peer.
    pub release: Option<Contender>,
}

impl Row {
    /// A row with saltflat's entry.
    pub fn new(
        name: impl Into<String>,
        items: usize,
        ours: impl FnMut(usize) -> bool + 'static,
    ) -> Self {
        let row = Self { name: name.into(), items, contenders: Vec::new(), release: None };
        row.peer("saltflat", ours)
    }

    /// Adds a peer's entry.
    pub fn peer(mut self, name: &'static str, call: impl FnMut(usize) -> bool + 'static) -> Self {
        let call = Box::new(call);
        self.contenders.push(Contender { name, call });
        self
    }
}
