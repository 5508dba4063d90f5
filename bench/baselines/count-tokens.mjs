import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { answerEach } from './answer.mjs';

await answerEach((text) => countTokens(text));
