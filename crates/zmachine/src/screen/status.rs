//! The status line of versions 1 to 3, which the interpreter draws (Standard §8.2).

use crate::fault::Fault;
use crate::header::{self, early_flags};
use crate::objects::ObjectId;
use crate::zscii::Charset;
use crate::{ZMachine, text};
use protocol::{Time, Update};

impl ZMachine {
    pub(crate) fn show_status(&mut self) -> Result<(), Fault> {
        let (memory, version) = (&self.memory, self.story().version);
        if version > 3 {
            return Ok(());
        }
        let [place, first, second] = [0, 1, 2].map(|index| memory.word(memory.global(index)));
        let mut name = Vec::new();
        // A story may not have set its location yet (§8.2.2.1).
        if let Ok(Some(address)) = self.objects.name(memory, ObjectId(place)) {
            self.fuel.spend(text::decode(memory, address, &mut name)?);
        }
        let keeps_time = version == 3 && memory.byte(header::FLAGS_1) & early_flags::TIME_GAME != 0;
        self.screen.batch.status = Some(Update::Status {
            location: Charset(memory).to_text(&name).replace('\n', " "),
            score: (!keeps_time).then_some(first as i16),
            moves: (!keeps_time).then_some(second),
            time: keeps_time.then_some(Time { hours: first % 24, minutes: second % 60 }),
        });
        Ok(())
    }
}
