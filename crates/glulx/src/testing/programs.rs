//! Makes up programs that run for a while, and that sometimes go wrong.
//!
//! Branches lead anywhere in their function, so loops overlap and are entered in the middle. Each
//! branch back and each call counts down a global variable, so that the program ends.

use std::fmt::Write;

const FUNCTIONS: usize = 5;
const LOCALS: [usize; FUNCTIONS] = [4, 3, 1, 6, 20];
const LABELS: usize = 5;
const EDGES: [u32; 12] = [0, 1, 2, 3, 7, 31, 32, 0xff, 0x8000, 0x8000_0000, u32::MAX - 1, u32::MAX];

/// Inform's objects at `ram+100`, `+140` and `+180`. The first is a class, and the second is of it.
pub const OBJECTS: &str = "accelparam #1 #100; accelparam #2 ram+180; accelparam #6 ram+8; \
    accelparam #7 #7; accelparam #8 ram+300; \
    copyb #70 -> [ram+100]; copyb #70 -> [ram+140]; copyb #70 -> [ram+180]; \
    copy ram+200 -> [ram+110]; copy ram+200 -> [ram+150]; copy ram+180 -> [ram+114]; \
    copy #3 -> [ram+200]; copy #20001 -> [ram+204]; copy ram+240 -> [ram+208]; \
    copy #70002 -> [ram+20e]; copy ram+244 -> [ram+212]; copyb #1 -> [ram+217]; \
    copy #1000001 -> [ram+218]; copy ram+248 -> [ram+21c]; \
    copy ram+100 -> [ram+240]; copy #2a -> [ram+244]; copy #2b -> [ram+248]";

struct Generator<'a> {
    choices: std::slice::Iter<'a, u8>,
    source: String,
    function: usize,
    /// The labels that are behind.
    labels: usize,
    depth: usize,
}

/// The source for [`assemble`](super::assembler::assemble). Once `choices` run out, each is 0.
pub fn generate(choices: &[u8]) -> String {
    let mut it = Generator {
        choices: choices.iter(),
        source: String::new(),
        function: 0,
        labels: 0,
        depth: 0,
    };
    it.line(&format!(
        "function main 0; {}; {OBJECTS}; copy #100 -> [ram+4]",
        super::assembler::OPEN
    ));
    (1..=13).for_each(|number| it.line(&format!("accelfunc #{number:x} v{number}")));
    it.line("again: callfii f0 [ram+4] #5 -> sp; streamnum sp; sub [ram+4] #8 -> [ram+4]");
    it.line("jgt [ram+4] #0 ?again; return #0");
    (1..=13).for_each(|number| it.line(&format!("function v{number} 0; return #0")));
    (0..FUNCTIONS).for_each(|function| it.function(function));
    it.source
}

impl Generator<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.choices.next().map_or(0, |&it| usize::from(it) % count)
    }

    fn one_of<'a>(&mut self, words: &'a str) -> &'a str {
        words.split(' ').nth(self.below(words.split(' ').count())).unwrap()
    }

    /// Decides, rarely, to generate something that will probably be a fault.
    fn is_wild(&mut self) -> bool {
        self.below(64) == 1 && self.below(4) == 1
    }

    fn line(&mut self, line: &str) {
        writeln!(self.source, "{line}").unwrap();
    }

    fn function(&mut self, function: usize) {
        let kind = if self.below(8) == 1 { "stack" } else { "" };
        (self.function, self.labels, self.depth) = (function, 0, 0);
        self.line(&format!("function f{function} {} {kind}", LOCALS[function]));
        // Some are short enough to be compiled into their callers.
        let length = 1 + self.below(3) * self.below(6);
        while self.labels < LABELS {
            (0..self.below(length + 1)).for_each(|_| self.instruction());
            if !self.is_wild() {
                self.empty_stack();
            }
            self.line(&format!("to{function}-{}:", self.labels));
            self.labels += 1;
        }
        // The function adds to a sum in memory, so that what it has worked out is seen.
        self.line(&format!(
            "add l0 l{} -> sp; add sp [ram+c] -> [ram+c]; return l0",
            LOCALS[function] - 1
        ));
    }

    fn empty_stack(&mut self) {
        (0..std::mem::take(&mut self.depth)).for_each(|_| self.line("bitxor sp l0 -> l0"));
    }

    fn place(&mut self) -> String {
        match self.below(4) {
            _ if self.is_wild() => self.one_of("l40 l0+2 [#10] [ram+1ffd] [#fffffffe] sp").into(),
            0 => format!("[ram+{:x}]", 0x10 + self.below(16)),
            _ => format!("l{}", self.below(LOCALS[self.function])),
        }
    }

    fn value(&mut self) -> String {
        match self.below(4) {
            0 => format!("#{:x}", EDGES[self.below(EDGES.len())]),
            1 if self.depth > 0 => {
                self.depth -= 1;
                "sp".into()
            }
            _ => self.place(),
        }
    }

    fn values(&mut self, count: usize) -> String {
        (0..count).map(|_| self.value() + " ").collect()
    }

    fn result(&mut self) -> String {
        match self.below(8) {
            0 => "_".into(),
            1..4 => {
                self.depth += 1;
                "sp".into()
            }
            _ => self.place(),
        }
    }

    /// Pushes a value with only these bits.
    fn push_masked(&mut self, mask: u32) {
        let value = self.value();
        self.line(&format!("bitand {value} #{mask:x} -> sp"));
    }

    /// With room after it. Some are near the edge of a page.
    fn address(&mut self) -> &'static str {
        let is_wild = self.is_wild();
        self.one_of(if is_wild {
            "ram+1ff0 ram+fffffffc #0 #fffffff0 l0"
        } else {
            "ram+400 ram+ff3 ram+1e00 ram+ffd"
        })
    }

    fn instruction(&mut self) {
        let start = match self.below(20) {
            0..4 => {
                let name = self.one_of("add sub mul bitand bitor bitxor shiftl sshiftr ushiftr");
                format!("{name} {}", self.values(2))
            }
            4 => format!("{} {}", self.one_of("neg bitnot sexs sexb copy"), self.value()),
            5 if self.is_wild() => format!("{} {}", self.one_of("div mod"), self.values(2)),
            5 => format!(
                "{} {} {}",
                self.one_of("div mod"),
                self.value(),
                self.one_of("#3 #fffffff9 [#8]")
            ),
            6 | 7 => {
                self.push_masked(0x1f);
                format!("aload{} {} sp", self.one_of(" s b bit"), self.address())
            }
            8 | 9 => {
                self.push_masked(0x1f);
                let line = format!(
                    "astore{} {} sp {}",
                    self.one_of(" s b bit"),
                    self.address(),
                    self.value()
                );
                return self.line(&line);
            }
            10..14 => return self.branch(),
            14 | 15 => return self.call(),
            16 => {
                let object = self.one_of("ram+100 ram+140 ram+140 ram+180 ram+140 main #0 l0");
                let second = self.one_of("#2 #7 #100 #9 #105 ram+100 ram+180 #0");
                format!("callfii v{} {object} {second}", 1 + self.below(13))
            }
            17 => {
                let (name, key, start) =
                    (self.one_of("linearsearch binarysearch"), self.value(), self.address());
                format!(
                    "{name} {key} {} {start} #3 #20 #1 {}",
                    self.one_of("#1 #2 #4"),
                    self.one_of("#0 #2 #4 #6")
                )
            }
            _ => return self.rare(),
        };
        let result = self.result();
        self.line(&format!("{start} -> {result}"));
    }

    fn rare(&mut self) {
        let (from, to) = (self.address(), self.address());
        let (line, pushed) = match self.below(14) {
            0 => (format!("mzero {} {to}", self.one_of("#0 #1 #21")), 0),
            1 => (format!("mcopy {} {from} {to}", self.one_of("#0 #5 #100")), 0),
            2 => (format!("copy{} [{from}] -> sp", self.one_of("s b")), 1),
            3 => (format!("copy{} #1234abcd -> [{to}]", self.one_of("s b")), 0),
            4 if self.depth > 1 => ("stkswap".into(), 0),
            5 if self.depth > 1 => ("stkcopy #2".into(), 2),
            6 if self.depth > 1 => ("stkpeek #1 -> sp".into(), 1),
            7 => ("stkcount -> sp".into(), 1),
            8 => ("getmemsize -> sp".into(), 1),
            9 => (format!("setmemsize {} -> _", self.one_of("ram+2000 ram+2100 ram+3000")), 0),
            10 => ("saveundo -> sp".into(), 1),
            11 => (format!("copy {} -> [ram+8]", self.one_of("ram+100 ram+140")), 0),
            12 => (
                format!(
                    "aloadb ram+200 #2 -> sp; astoreb ram+200 #{:x} {}",
                    3 + self.below(29),
                    self.one_of("#0 #1 #7")
                ),
                1,
            ),
            _ => (format!("streamnum {}", self.value()), 0),
        };
        self.depth += pushed;
        self.line(&line);
    }

    fn branch(&mut self) {
        if !self.is_wild() {
            self.empty_stack();
        }
        let label = self.below(LABELS + 1);
        let target = if label == LABELS {
            self.one_of("rtrue rfalse").into()
        } else {
            format!("to{}-{label}", self.function)
        };
        if label < self.labels {
            self.count_down();
        }
        let name = self.one_of("jz jnz jeq jne jlt jge jgt jle jltu jgeu jgtu jleu jump");
        let values = self.values(match name {
            "jump" => 0,
            "jz" | "jnz" => 1,
            _ => 2,
        });
        self.line(&format!("{name} {values} ?{target}"));
    }

    fn count_down(&mut self) {
        self.line("sub [ram+4] #1 -> [ram+4]; jlt [ram+4] #0 ?rfalse");
    }

    fn call(&mut self) {
        let callee = self.below(FUNCTIONS);
        if callee <= self.function {
            self.count_down();
        }
        let (count, is_on_stack) = (self.below(4), self.below(3) == 0);
        let mut function = if self.is_wild() { self.value() } else { format!("f{callee}") };
        if self.below(3) == 0 {
            self.line(&format!("copy {function} -> [ram+30]"));
            function = "[ram+30]".into();
        }
        let start = if is_on_stack {
            let count = count.min(self.depth);
            self.depth -= count;
            format!("call {function} #{count}")
        } else {
            format!("callf{} {function} {}", "i".repeat(count), self.values(count))
        };
        let result = self.result();
        self.line(&format!("{start} -> {result}"));
    }
}
