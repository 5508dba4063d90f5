// Does to the stand-in's collection what the real client does and the stand-in has no control for.
(() => {
  const { Msg } = window.require('WAWebCollections');
  const find = (id) => Msg.getModelsArray().find((message) => message.id.id === id);
  const rekey = (key, id) => new key.constructor(key.fromMe, key.remote, id, key.participant);
  const add = (id, fields) => {
    const model = find('FIRST');
    const key = rekey(model.id, id);
    Msg.add(key, new model.constructor({ id: key, t: Math.floor(Date.now() / 1000), ...fields }));
  };
  let listeners = 0;
  for (const [method, step] of [['on', 1], ['off', -1]]) {
    const original = Msg[method].bind(Msg);
    Msg[method] = (...values) => {
      listeners = Math.max(0, listeners + step);
      return original(...values);
    };
  }
  return {
    listeners: () => listeners,
    revoke(id) {
      const message = find(id);
      message.set({ id: rekey(message.id, 'REQUEST'), protocolMessageKey: message.id, type: 'revoked', body: undefined });
    },
    add,
  };
})()
