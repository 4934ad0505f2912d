//! The instruction set, once, for the decoder and the disassembler.

/// An operand that is written, and a branch's offset. One that is read is an `L`.
pub const STORE: u8 = b'S';
pub const BRANCH: u8 = b'B';

macro_rules! opcodes {
    ($($number:literal $name:ident $operands:literal,)*) => {
        /// Each is the specification's name, but for its capitals.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Opcode { $($name),* }

        impl Opcode {
            #[inline(always)]
            pub fn numbered(number: u32) -> Option<Self> {
                Some(match number { $($number => Self::$name,)* _ => return None })
            }

            /// What each of its operands is for.
            #[inline(always)]
            pub fn operands(self) -> &'static [u8] {
                const ALL: &[&[u8]] = &[$($operands.as_bytes()),*];
                ALL[self as usize]
            }
        }
    };
}

opcodes! {
    0x00 Nop "",
    0x10 Add "LLS", 0x11 Sub "LLS", 0x12 Mul "LLS", 0x13 Div "LLS", 0x14 Mod "LLS", 0x15 Neg "LS",
    0x18 BitAnd "LLS", 0x19 BitOr "LLS", 0x1a BitXor "LLS", 0x1b BitNot "LS", 0x1c ShiftL "LLS",
    0x1d SShiftR "LLS", 0x1e UShiftR "LLS",
    0x20 Jump "B", 0x22 Jz "LB", 0x23 Jnz "LB", 0x24 Jeq "LLB", 0x25 Jne "LLB", 0x26 Jlt "LLB",
    0x27 Jge "LLB", 0x28 Jgt "LLB", 0x29 Jle "LLB", 0x2a Jltu "LLB", 0x2b Jgeu "LLB",
    0x2c Jgtu "LLB", 0x2d Jleu "LLB",
    0x30 Call "LLS", 0x31 Return "L", 0x32 Catch "SB", 0x33 Throw "LL", 0x34 TailCall "LL",
    0x40 Copy "LS", 0x41 CopyS "LS", 0x42 CopyB "LS", 0x44 SexS "LS", 0x45 SexB "LS",
    0x48 ALoad "LLS", 0x49 ALoadS "LLS", 0x4a ALoadB "LLS", 0x4b ALoadBit "LLS", 0x4c AStore "LLL",
    0x4d AStoreS "LLL", 0x4e AStoreB "LLL", 0x4f AStoreBit "LLL",
    0x50 StkCount "S", 0x51 StkPeek "LS", 0x52 StkSwap "", 0x53 StkRoll "LL", 0x54 StkCopy "L",
    0x70 StreamChar "L", 0x71 StreamNum "L", 0x72 StreamStr "L", 0x73 StreamUniChar "L",
    0x100 Gestalt "LLS", 0x101 DebugTrap "L", 0x102 GetMemSize "S", 0x103 SetMemSize "LS",
    0x104 JumpAbs "L",
    0x110 Random "LS", 0x111 SetRandom "L",
    0x120 Quit "", 0x121 Verify "S", 0x122 Restart "", 0x123 Save "LS", 0x124 Restore "LS",
    0x125 SaveUndo "S", 0x126 RestoreUndo "S", 0x127 Protect "LL", 0x128 HasUndo "S",
    0x129 DiscardUndo "",
    0x130 Glk "LLS",
    0x140 GetStringTbl "S", 0x141 SetStringTbl "L", 0x148 GetIoSys "SS", 0x149 SetIoSys "LL",
    0x150 LinearSearch "LLLLLLLS", 0x151 BinarySearch "LLLLLLLS", 0x152 LinkedSearch "LLLLLLS",
    0x160 CallF "LS", 0x161 CallFI "LLS", 0x162 CallFII "LLLS", 0x163 CallFIII "LLLLS",
    0x170 MZero "LL", 0x171 MCopy "LLL", 0x178 MAlloc "LS", 0x179 MFree "L",
    0x180 AccelFunc "LL", 0x181 AccelParam "LL",
    0x190 NumToF "LS", 0x191 FToNumZ "LS", 0x192 FToNumN "LS", 0x198 Ceil "LS", 0x199 Floor "LS",
    0x1a0 FAdd "LLS", 0x1a1 FSub "LLS", 0x1a2 FMul "LLS", 0x1a3 FDiv "LLS", 0x1a4 FMod "LLSS",
    0x1a8 Sqrt "LS", 0x1a9 Exp "LS", 0x1aa Log "LS", 0x1ab Pow "LLS",
    0x1b0 Sin "LS", 0x1b1 Cos "LS", 0x1b2 Tan "LS", 0x1b3 ASin "LS", 0x1b4 ACos "LS",
    0x1b5 ATan "LS", 0x1b6 ATan2 "LLS",
    0x1c0 JFeq "LLLB", 0x1c1 JFne "LLLB", 0x1c2 JFlt "LLB", 0x1c3 JFle "LLB", 0x1c4 JFgt "LLB",
    0x1c5 JFge "LLB", 0x1c8 JIsNan "LB", 0x1c9 JIsInf "LB",
    0x200 NumToD "LSS", 0x201 DToNumZ "LLS", 0x202 DToNumN "LLS", 0x203 FToD "LSS",
    0x204 DToF "LLS", 0x208 DCeil "LLSS", 0x209 DFloor "LLSS",
    0x210 DAdd "LLLLSS", 0x211 DSub "LLLLSS", 0x212 DMul "LLLLSS", 0x213 DDiv "LLLLSS",
    0x214 DModR "LLLLSS", 0x215 DModQ "LLLLSS", 0x218 DSqrt "LLSS", 0x219 DExp "LLSS",
    0x21a DLog "LLSS", 0x21b DPow "LLLLSS",
    0x220 DSin "LLSS", 0x221 DCos "LLSS", 0x222 DTan "LLSS", 0x223 DASin "LLSS",
    0x224 DACos "LLSS", 0x225 DATan "LLSS", 0x226 DATan2 "LLLLSS",
    0x230 JDeq "LLLLLLB", 0x231 JDne "LLLLLLB", 0x232 JDlt "LLLLB", 0x233 JDle "LLLLB",
    0x234 JDgt "LLLLB", 0x235 JDge "LLLLB", 0x238 JDIsNan "LLB", 0x239 JDIsInf "LLB",
}

impl Opcode {
    /// The bytes of memory or of a local that its operands stand for.
    #[inline(always)]
    pub fn operand_size(self) -> u32 {
        match self {
            Self::CopyB => 1,
            Self::CopyS => 2,
            _ => 4,
        }
    }

    /// Whether it never goes on to the instruction after it.
    pub fn is_final(self) -> bool {
        use Opcode::*;
        matches!(self, Jump | JumpAbs | Return | TailCall | Throw | Quit | Restart)
    }
}
