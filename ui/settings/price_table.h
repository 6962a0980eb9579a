#pragma once

#include "history/settings_file.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;

namespace headroom {

/// A field for the user's own price of each instance type, with the list price beside it.
class PriceTable : public QWidget {
    Q_OBJECT
public:
    /// It has a row for each of `types` and of `own`, and more can be added.
    PriceTable(const Strings& types, const Prices& own);

    /// Those that are filled in.
    Result<Prices> prices() const;

Q_SIGNALS:
    void changed();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLineEdit* rowFor(const std::string& type);
    void addTyped();

    QGridLayout* m_grid;
    QLineEdit* m_newType;
    std::vector<std::pair<std::string, QLineEdit*>> m_rows;
};

} // namespace headroom
