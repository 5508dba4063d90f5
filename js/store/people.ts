import { contactModel, isLid, isPhone, page } from '../selectors/chat-models';
import { type Wid, idText, ownIds } from '../selectors/collection';

export interface Person {
  /** The id with the phone number, where the page knows it. */
  id: string;
  aliases: string[];
  number?: string;
  me: boolean;
}

/** Joins the two ids that one person can have. */
export class People {
  private readonly own = ownIds().map(idText);
  private readonly phoneOfLid = page.phoneOfLid();
  private readonly lidOfPhone = page.lidOfPhone();

  of(id: Wid): Person {
    const phone = isLid(id) ? (this.phoneOfLid(id) ?? contactModel(id)?.phoneNumber) : id;
    const other = isPhone(id) ? this.lidOfPhone(id) : isLid(id) && phone && id;
    const main = idText(phone ?? id);
    const aliases = other ? [main, idText(other)] : [main];
    return {
      id: main,
      aliases,
      number: phone && isPhone(phone) ? `+${phone.user}` : undefined,
      me: aliases.some((alias) => this.own.includes(alias)),
    };
  }
}
