//! Converts the stack, and what an instruction has still to do.

use super::{Stored, schema};
use crate::instruction::{Branch, Outcome, Target, Variable};
use crate::interrupts::Interrupt;
use crate::stack::{Call, Frame, Receiver, Stack};

impl Stored for Stack {
    type Schema = Vec<schema::Frame>;

    fn to_stored(&self) -> Self::Schema {
        let frame = |Frame { call, locals, values }| schema::Frame {
            call: call.to_stored(),
            locals,
            values,
        };
        self.frames().into_iter().map(frame).collect()
    }

    fn from_stored(stored: Self::Schema) -> Option<Self> {
        let frame = |schema::Frame { call, locals, values }| {
            Some(Frame { call: Stored::from_stored(call)?, locals, values })
        };
        Self::of_frames(stored.into_iter().map(frame).collect::<Option<_>>()?)
    }
}

impl Stored for Call {
    type Schema = schema::Call;

    fn to_stored(&self) -> schema::Call {
        let receiver = match self.receiver {
            Receiver::Nobody => schema::Receiver::Nobody,
            Receiver::Variable(variable) => schema::Receiver::Variable(variable.to_stored()),
            Receiver::Interrupt => schema::Receiver::Interrupt,
        };
        schema::Call { return_to: self.return_to, receiver, arguments: self.arguments }
    }

    fn from_stored(stored: schema::Call) -> Option<Self> {
        let receiver = match stored.receiver {
            schema::Receiver::Nobody => Receiver::Nobody,
            schema::Receiver::Variable(it) => Receiver::Variable(Variable::from_stored(it)?),
            schema::Receiver::Interrupt => Receiver::Interrupt,
        };
        Some(Self { return_to: stored.return_to, receiver, arguments: stored.arguments })
    }
}

impl Stored for Variable {
    type Schema = schema::Variable;

    fn to_stored(&self) -> schema::Variable {
        match *self {
            Self::Stack => schema::Variable::Stack,
            Self::Local(index) => schema::Variable::Local(index),
            Self::Global(index) => schema::Variable::Global(index),
        }
    }

    fn from_stored(stored: schema::Variable) -> Option<Self> {
        let variable = match stored {
            schema::Variable::Stack => Self::Stack,
            schema::Variable::Local(index) => Self::Local(index),
            schema::Variable::Global(index) => Self::Global(index),
        };
        (Self::new(variable.number()) == variable).then_some(variable)
    }
}

impl Stored for Outcome {
    type Schema = schema::Outcome;

    fn to_stored(&self) -> schema::Outcome {
        let branch = self.branch.map(|Branch { when, target }| {
            let target = match target {
                Target::Return(value) => schema::Target::Return(value),
                Target::Address(address) => schema::Target::Address(address),
            };
            schema::Branch { when, target }
        });
        schema::Outcome {
            address: self.address,
            store: self.store.to_stored(),
            branch,
            end: self.end,
        }
    }

    fn from_stored(
        schema::Outcome { address, store, branch, end }: schema::Outcome,
    ) -> Option<Self> {
        let branch = branch.map(|schema::Branch { when, target }| {
            let target = match target {
                schema::Target::Return(value) => Target::Return(value),
                schema::Target::Address(address) => Target::Address(address),
            };
            Branch { when, target }
        });
        Some(Self { address, store: Stored::from_stored(store)?, branch, end })
    }
}

impl Stored for Interrupt {
    type Schema = schema::Interrupt;

    fn to_stored(&self) -> schema::Interrupt {
        match self {
            Self::Timer(read) => schema::Interrupt::Timer(read.to_stored()),
            Self::Sound(read) => schema::Interrupt::Sound(read.to_stored()),
            Self::NewLine(backlog, read) => {
                schema::Interrupt::NewLine(backlog.to_stored(), read.to_stored())
            }
        }
    }

    fn from_stored(stored: schema::Interrupt) -> Option<Self> {
        Some(match stored {
            schema::Interrupt::Timer(read) => Self::Timer(Stored::from_stored(read)?),
            schema::Interrupt::Sound(read) => Self::Sound(Stored::from_stored(read)?),
            schema::Interrupt::NewLine(backlog, read) => {
                Self::NewLine(Stored::from_stored(backlog)?, Stored::from_stored(read)?)
            }
        })
    }
}
