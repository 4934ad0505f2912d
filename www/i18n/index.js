import en from './en.js';
import fr from './fr.js';
import { language } from './language.js';
import ru from './ru.js';

export const words = { en, fr, ru }[language];
