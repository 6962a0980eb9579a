#pragma once

#include <QDialog>

namespace headroom {

/// The version, the licence and the credits. It deletes itself.
class AboutDialog : public QDialog {
public:
    explicit AboutDialog(QWidget* parent);
};

} // namespace headroom
